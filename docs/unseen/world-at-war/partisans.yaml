rules: world-at-war
name: Forest patrol
description: A handful of partisans and a police patrol in deep woods. The fight ends when one side breaks.
table: [36, 36]
turns: 14
deployment: {depth: 6, gap: 22}
options: {command_rule: false, reaction_range: 12}
terrain:
  - {kind: wood, at: [8, 12], size: [10, 7], round: true, mirrored: true}
  - {kind: wood, at: [27, 11], size: [9, 6], round: true, mirrored: true}
  - {kind: road, at: [18, 18], size: [3, 36]}
  - {kind: scrub, at: [12, 19], size: [5, 4], mirrored: true}
armies:
  - name: Partisans
    initiative: 3
    weapons:
      hunting rifle: {range: 30", dice: D6+1, traits: [Slow, Piercing/1]}
    models:
      partisan: {like: SMG man, move: 6", save: none, points: 12}
      hunter: {like: partisan, points: 20, weapons: [hunting rifle]}
      officer: {size: 1, move: 5, close_combat: D6, target: 4+, save: 6+, kill: 6+, points: 35, weapons: [SMG]}
    units:
      - {name: leader, command: true, models: [officer, partisan]}
      - {name: cell, count: 2, models: [5 x partisan]}
      - {name: hunters, models: [2 x hunter]}
  - name: Police
    initiative: 1
    models:
      officer: {size: 1, move: 5, close_combat: D6, target: 4+, save: 6+, kill: 6+, points: 35, weapons: [SMG]}
      rifleman: {size: 1, move: 5, close_combat: D6, target: 4+, save: 6+, kill: 6+, points: 15, weapons: [rifle]}
    units:
      - {name: leader, command: true, models: [officer, 2 x rifleman]}
      - {name: patrol, count: 2, models: [4 x rifleman]}
