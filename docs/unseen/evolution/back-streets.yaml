rules: evolution
name: Back streets
description: Two gangs of single fighters on a coffee table, for five crates.
table: [30, 30]
turns: 5
deployment: {from: corners, gap: 20}
options: {fire_zone: 2, reaction_range: 6, objective_range: 2, break_point: 10}
objectives: [[15, 15], [6, 22], [24, 8], [12, 27], [18, 3]]
terrain:
  - {kind: building, at: [10, 16], size: [4, 5], mirrored: true}
  - {kind: building, at: [14, 8], size: [4, 3], mirrored: true}
  - {kind: wall, at: [5, 18], size: [4, 0.3], mirrored: true}
  - {kind: rough, at: [21, 4], size: [3, 3], mirrored: true}
armies:
  - name: Dockers
    weapons:
      shotgun: {range: 8", dice: 2x(D6+1)}
      pistol: {range: 10", dice: D6+1}
    models:
      bruiser: {move: 5", close_combat: 3xD6, target: 4+, save: 5+, kill: 7+, hits: 2, points: 30, weapons: [pistol]}
      lookout: {move: 5", target: 4+, save: 6+, kill: 7+, hits: 2, points: 30, weapons: [shotgun]}
    units:
      - {name: bruiser, count: 3, models: [bruiser]}
      - {name: lookout, count: 4, models: [lookout]}
  - name: Roof runners
    weapons:
      carbine: {range: 18", dice: D6+1, ready: 2x(D6+1)}
    models:
      runner: {move: 6", close_combat: D6, target: 4+, save: 6+, kill: 7+, points: 32, weapons: [carbine]}
    units:
      - {name: runner, count: 6, models: [runner]}
