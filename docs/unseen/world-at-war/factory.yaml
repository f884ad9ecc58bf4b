rules: world-at-war
name: The factory
description: Storm groups and pioneers at close quarters, in a works that is all rubble.
table: [40, 36]
turns: 6
deployment: {depth: 7, gap: 20}
objectives: [[20, 18], [7, 15], [33, 21]]
terrain:
  - {kind: ruin, at: [20, 18], size: [9, 7]}
  - {kind: ruin, at: [7, 14], size: [7, 6], mirrored: true}
  - {kind: building, at: [30, 12], size: [6, 4], mirrored: true}
  - {kind: rough, at: [18, 10], size: [8, 3], mirrored: true}
armies:
  - name: Storm groups
    initiative: 1
    models:
      SMG man: {size: 1, move: 5, close_combat: D6, target: 4+, save: 6+, kill: 6+, points: 13, weapons: [SMG]}
      officer: {size: 1, move: 5, close_combat: D6, target: 4+, save: 6+, kill: 6+, points: 35, weapons: [SMG]}
    units:
      - {name: staff, command: true, models: [officer, 2 x SMG man]}
      - {name: storm group, count: 5, models: [6 x SMG man]}
  - name: Pioneers
    initiative: 4
    models:
      MG-42 gunner: {size: 1, move: 5, close_combat: D6, target: 4+, save: 6+, kill: 6+, points: 33, weapons: [MG-42 LMG]}
      assault rifleman: {size: 1, move: 5, close_combat: D6, target: 4+, save: 6+, kill: 6+, points: 20, weapons: [assault rifle]}
      officer: {size: 1, move: 5, close_combat: D6, target: 4+, save: 6+, kill: 6+, points: 35, weapons: [SMG]}
      pioneer: {size: 1, move: 5, close_combat: D6, target: 4+, save: 6+, kill: 6+, points: 30, weapons: [Flammenwerfer-41]}
      rifleman: {size: 1, move: 5, close_combat: D6, target: 4+, save: 6+, kill: 6+, points: 15, weapons: [rifle]}
      veteran: {size: 1, move: 5, close_combat: 2xD6, target: 4+, save: 5+, kill: 6+, points: 16, weapons: [rifle]}
    units:
      - {name: staff, command: true, models: [officer, assault rifleman]}
      - {name: pioneers, count: 3, models: [4 x assault rifleman, pioneer, veteran]}
      - {name: gun, models: [MG-42 gunner, 3 x rifleman]}
