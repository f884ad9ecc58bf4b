rules: evolution
name: The hive
description: A few armoured troopers in a ruined station, against a swarm that has only claws.
table: [48, 36]
turns: 6
deployment: {depth: 9, gap: 18}
options: {break_point: 15}
objectives: [[24, 18], [9, 18], [39, 18]]
terrain:
  - {kind: building, at: [16, 14], size: [5, 5], mirrored: true}
  - {kind: ruin, at: [33, 12], size: [7, 4], mirrored: true}
  - {kind: rough, at: [6, 22], size: [6, 4], round: true, mirrored: true}
  - {kind: wall, at: [24, 14.5], size: [6, 0.4], mirrored: true}
armies:
  - name: Boarding party
    weapons:
      storm rifle: {range: 16", dice: 2x(D6+1)}
      burner: {range: 7", dice: 4x(D6+1), traits: [Slow]}
    models:
      boarder: {size: 1, move: 4", close_combat: D6+1, target: 5+, save: 3+, kill: 8+, points: 50, weapons: [storm rifle]}
      burner man: {like: boarder, weapons: [burner]}
    units:
      - {name: team, count: 3, models: [2 x boarder, burner man]}
  - name: Swarm
    models:
      ripper: {size: 1, move: 8", close_combat: 2x(D6+2), target: 4+, save: none, kill: 6+, points: 9}
      brood mother: {size: 3, move: 6", close_combat: 3xD10, target: 6+, save: 4+, kill: 10+, hits: 3, points: 80}
    units:
      - {name: brood, count: 6, models: [7 x ripper]}
      - {name: mother, models: [brood mother]}
