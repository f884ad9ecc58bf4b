rules: world-at-war
name: Desert raid
description: Gun trucks against light tanks and a towed gun, from opposite corners of the sand.
table: [84, 60]
turns: 9
deployment: {from: corners, gap: 50}
objectives: [[42, 30]]
terrain:
  - {kind: hill, at: [28, 36], size: [18, 8], angle: -35, round: true, mirrored: true}
  - {kind: rock, at: [38, 20], size: [5, 4], round: true, mirrored: true}
  - {kind: scrub, at: [42, 30], size: [7, 7], round: true}
armies:
  - name: Long range patrol
    initiative: 5
    weapons:
      portee gun: {range: 36", dice: D10+2, facing: rear, traits: [Piercing/2]}
    models:
      gun truck: {size: 2, move: 12", close_combat: D6, target: 5+, save: 5+, kill: 9+, hits: 2, points: 60, weapons: [Browning .50 cal MG, pintle MG], traits: [Armoured]}
      portee: {like: gun truck, points: 75, weapons: [portee gun]}
    units:
      - {name: leader, command: true, models: [gun truck]}
      - {name: patrol, count: 2, models: [2 x gun truck]}
      - {name: portee, count: 3, models: [portee]}
  - name: Light column
    initiative: 1
    weapons:
      small gun: {range: 30", dice: D10+1, traits: [Piercing/1]}
      field gun: {range: 60", dice: 2x(D10+1), traits: [Ready, Slow, Piercing/1]}
    models:
      tankette: {size: 2, move: 7", close_combat: D10, target: 6+, save: 4+, kill: 10+, hits: 2, points: 70, weapons: [small gun], traits: [Armoured]}
      gun crew: {size: 2, move: 2", target: 5+, save: 5+, kill: 9+, hits: 2, points: 60, weapons: [field gun]}
      rifleman: {size: 1, move: 5, close_combat: D6, target: 4+, save: 6+, kill: 6+, points: 15, weapons: [rifle]}
    units:
      - {name: leader, command: true, models: [tankette]}
      - {name: platoon, count: 2, models: [2 x tankette]}
      - {name: gun, models: [gun crew]}
      - {name: escort, models: [6 x rifleman]}
