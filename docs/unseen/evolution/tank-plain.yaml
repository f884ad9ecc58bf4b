rules: evolution
name: Tank plain
description: Armour alone, down the length of a long and nearly bare table, with nothing to hold.
table: [96, 48]
turns: 12
deployment: {from: short edges, depth: 14, gap: 60}
terrain:
  - {kind: hill, at: [34, 13], size: [16, 10], round: true, mirrored: true}
  - {kind: rock, at: [40, 33], size: [6, 5], round: true, mirrored: true}
  - {kind: scrub, at: [24, 30], size: [8, 8], mirrored: true}
armies:
  - name: Hunters
    weapons:
      long gun: {range: 56", dice: D10+3, facing: front, traits: [Piercing/3, Slow]}
      quick gun: {range: 30", dice: 2xD10, traits: [Piercing/1]}
    models:
      destroyer: {size: 3, move: 8", close_combat: D10, target: 7+, save: 4+, kill: 12+, hits: 2, points: 130, weapons: [long gun], traits: [Armoured]}
      scout car: {size: 2, move: 13", close_combat: D6, target: 5+, save: 5+, kill: 10+, hits: 2, points: 75, weapons: [quick gun], traits: [Armoured]}
    units:
      - {name: destroyer, count: 4, models: [destroyer]}
      - {name: scouts, count: 2, models: [2 x scout car]}
  - name: Tank company
    models:
      medium tank: {size: 4, move: 7, close_combat: 2xD10, target: 7+, save: 3+, kill: 12+, hits: 3, points: 140, weapons: [gun, hull MG], traits: [Armoured]}
    units:
      - {name: tank, count: 7, models: [medium tank]}
