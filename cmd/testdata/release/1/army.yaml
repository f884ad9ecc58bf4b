rules: evolution
version: 1
name: Home Guard
weapons:
  heavy MG: {range: 36, dice: 3x(D6+1)}
  light MG: {range: 30, dice: 2xD6, ready: 3xD6}
  old rifle: {range: 20, dice: D6}
  rocket: {range: 20, dice: D10+2, traits: [Piercing/2, Slow]}
models:
  light vehicle:
    size: 2
    move: 10
    close_combat: D10
    target: 5+
    save: 4+
    kill: 8+
    hits: 2
    points: 70
    weapons: [heavy MG]
    traits: [Armoured]
  militia gunner:
    size: 1
    move: 5
    close_combat: D6
    target: 4+
    save: none
    kill: 5+
    points: 27
    weapons: [light MG]
  militia rocketeer:
    size: 1
    move: 5
    close_combat: D6
    target: 4+
    save: none
    kill: 5+
    points: 37
    weapons: [rocket, old rifle]
  militiaman:
    size: 1
    move: 5
    close_combat: D6
    target: 4+
    save: none
    kill: 5+
    points: 12
    weapons: [old rifle]
units:
  - name: war band
    count: 2
    models: [7 x militiaman, militia gunner]
  - name: rocket band
    count: 2
    models: [7 x militiaman, militia rocketeer]
  - name: gun team
    models: [7 x militiaman, 2 x militia gunner]
  - {name: gun truck, models: [light vehicle]}
