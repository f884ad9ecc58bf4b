rules: evolution
name: The farm
description: Riflemen hold a walled farm in the middle of the table, and riders come at it from the east.
table: [60, 44]
turns: 7
deployment: {zones: [[[8, 10], [28, 10], [28, 34], [8, 34]], [[52, 0], [60, 0], [60, 44], [52, 44]]]}
options: {cover: 1, reaction_range: 14}
objectives: [[30, 22], [34, 8], [34, 36]]
terrain:
  - {kind: wall, at: [27, 22], size: [0.4, 16]}
  - {kind: building, at: [18, 22], size: [5, 7]}
  - {kind: wood, at: [40, 10], size: [8, 8], round: true}
  - {kind: hill, at: [42, 32], size: [10, 12], round: true}
  - {kind: scrub, at: [38, 22], size: [5, 6]}
armies:
  - name: Garrison
    weapons:
      bolt rifle: {range: 30", dice: D6, ready: D6+1}
      crank gun: {range: 30", dice: 5xD6, traits: [Ready]}
    models:
      private: {move: 4", close_combat: D6+1, target: 4+, save: 6+, kill: 6+, points: 22, weapons: [bolt rifle]}
      crank gunner: {like: private, move: 3", points: 40, weapons: [crank gun]}
    units:
      - {name: file, count: 3, models: [4 x private]}
      - {name: gun, models: [crank gunner, 2 x private]}
  - name: Riders
    weapons:
      saddle gun: {range: 14", dice: D6}
    models:
      rider: {size: 2, base: 1.2", move: 10", close_combat: 2x(D6+1), target: 4+, save: 5+, kill: 7+, points: 12, weapons: [saddle gun]}
    units:
      - {name: troop, count: 5, models: [6 x rider]}
