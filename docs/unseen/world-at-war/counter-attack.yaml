rules: world-at-war
name: Counter-attack
description: Three heavy tanks with grenadiers against a full company, along a road through a village.
table: [96, 48]
turns: 8
deployment: {from: short edges, depth: 24, gap: 40}
objectives: [[48, 24], [42, 9], [54, 39], [38, 36], [58, 12]]
terrain:
  - {kind: road, at: [48, 24], size: [96, 4]}
  - {kind: building, at: [43, 18], size: [6, 4], mirrored: true}
  - {kind: ruin, at: [42, 30], size: [6, 5], mirrored: true}
  - {kind: wood, at: [33, 8], size: [10, 9], mirrored: true}
  - {kind: hedge, at: [34, 37], size: [0.6, 14], mirrored: true}
armies:
  - name: Heavy company
    initiative: 3
    models:
      heavy tank: {like: medium tank, size: 5, move: 5", target: 8+, kill: 13+, hits: 4, points: 220, weapons: [long tank gun, MG]}
      MG-42 gunner: {size: 1, move: 5, close_combat: D6, target: 4+, save: 6+, kill: 6+, points: 33, weapons: [MG-42 LMG]}
      assault rifleman: {size: 1, move: 5, close_combat: D6, target: 4+, save: 6+, kill: 6+, points: 20, weapons: [assault rifle]}
      officer: {size: 1, move: 5, close_combat: D6, target: 4+, save: 6+, kill: 6+, points: 35, weapons: [SMG]}
    units:
      - {name: staff, command: true, models: [officer, 3 x assault rifleman]}
      - {name: heavy, count: 3, models: [heavy tank]}
      - {name: grenadiers, count: 5, models: [5 x assault rifleman, MG-42 gunner]}
  - name: Rifle company
    initiative: 2
    models:
      BAR gunner: {size: 1, move: 5, close_combat: D6, target: 4+, save: 6+, kill: 6+, points: 26, weapons: [M1918 BAR]}
      M1919 gunner: {size: 1, move: 5, close_combat: D6, target: 4+, save: 6+, kill: 6+, points: 50, weapons: [M1919A6]}
      Sherman: {size: 4, move: 7, close_combat: 2xD10, target: 7+, save: 3+, kill: 12+, hits: 3, points: 150, weapons: [tank gun, MG, Browning .50 cal MG], traits: [Armoured]}
      officer: {size: 1, move: 5, close_combat: D6, target: 4+, save: 6+, kill: 6+, points: 35, weapons: [SMG]}
      rifleman: {size: 1, move: 5, close_combat: D6, target: 4+, save: 6+, kill: 6+, points: 15, weapons: [rifle]}
      rocketeer: {size: 1, move: 5, close_combat: D6, target: 4+, save: 6+, kill: 6+, points: 32, weapons: [anti-tank rocket, rifle]}
    units:
      - {name: staff, command: true, models: [officer, 3 x rifleman]}
      - {name: squad, count: 4, models: [5 x rifleman, BAR gunner, rocketeer]}
      - {name: tank, count: 3, models: [Sherman]}
      - {name: gun, count: 2, models: [M1919 gunner, rifleman]}
