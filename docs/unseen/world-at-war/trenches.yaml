rules: world-at-war
name: Over the top
description: An earlier war, with big platoons, wire and craters, and strict suppression.
table: [60, 40]
turns: 10
deployment: {depth: 8, gap: 24}
options: {strict: true, command_base: 7, break_point: 40}
objectives: [[15, 20], [45, 20], [30, 20]]
terrain:
  - {kind: wall, at: [30, 8], size: [52, 0.5], mirrored: true}
  - {kind: rough, at: [15, 19], size: [7, 6], round: true, mirrored: true}
  - {kind: rough, at: [30, 20], size: [6, 6], round: true}
  - {kind: ford, at: [38, 13], size: [20, 2], mirrored: true}
armies:
  - name: New army
    initiative: 0
    models:
      Bren gunner: {size: 1, move: 5, close_combat: D6, target: 4+, save: 6+, kill: 6+, points: 30, weapons: [Bren LMG]}
      officer: {size: 1, move: 5, close_combat: D6, target: 4+, save: 6+, kill: 6+, points: 35, weapons: [SMG]}
      rifleman: {size: 1, move: 5, close_combat: D6, target: 4+, save: 6+, kill: 6+, points: 15, weapons: [rifle]}
    units:
      - {name: staff, command: true, models: [officer, 2 x rifleman]}
      - {name: platoon, count: 3, models: [13 x rifleman, Bren gunner]}
  - name: Line holders
    initiative: 2
    models:
      Maxim gunner: {size: 1, move: 5, close_combat: D6, target: 4+, save: 6+, kill: 6+, points: 50, weapons: [Maxim HMG]}
      officer: {size: 1, move: 5, close_combat: D6, target: 4+, save: 6+, kill: 6+, points: 35, weapons: [SMG]}
      rifleman: {size: 1, move: 5, close_combat: D6, target: 4+, save: 6+, kill: 6+, points: 15, weapons: [rifle]}
    units:
      - {name: staff, command: true, models: [officer, 2 x rifleman]}
      - {name: platoon, count: 2, models: [10 x rifleman]}
      - {name: nest, count: 2, models: [Maxim gunner, 5 x rifleman]}
