version: 1
about: >-
  The tanks are Broken, and any that end within 15 cm of the enemy are lost. If they get clear to the west, the bunker
  that they destroyed wins the game.
scenario:
  rules: blitzkrieg
  points: 500
  turns: 1
  table: [120, 90]
  trench: 0
  wire: 0
  armies:
    - name: Attackers
      strategy: 4
      detachments:
        - {name: Tanks, hq: command tank, main: 3 battle tank}
      units:
        - {name: battle tank, type: vehicle, points: 33, speed: 20, assault: 2, armour: 6+, weapons: [{range: 45, firepower: 3}]}
        - {name: command tank, type: vehicle, points: 45, speed: 20, assault: 2, armour: 6+, weapons: [{range: 45, firepower: 3}]}
    - name: Defenders
      strategy: 2
      detachments:
        - {name: Guards, hq: armoured command, main: 5 armoured infantry}
        - {name: Rifles, hq: command squad, main: 5 line infantry}
        - {name: Air cover, main: 2 fighter-bomber}
      units:
        - {name: armoured infantry, type: infantry, points: 15, speed: 10, charge: 20, assault: 3, armour: 5+, weapons: [{range: 30, firepower: 1}], abilities: [rapid fire, stubborn]}
        - {name: armoured command, type: infantry, points: 30, speed: 10, charge: 20, assault: 3, armour: 5+, weapons: [{range: 30, firepower: 1}], abilities: [rapid fire, stubborn]}
        - {name: line infantry, type: infantry, points: 7, speed: 10, charge: 20, assault: 1, armour: 3+, weapons: [{range: 30, firepower: 1}]}
        - {name: command squad, type: infantry, points: 22, speed: 10, charge: 20, assault: 1, armour: 3+, weapons: [{range: 30, firepower: 1}]}
        - {name: fighter-bomber, type: flyer, points: 50, armour: 5+, weapons: [{range: 30, firepower: 4}], intercept: 4, gunnery: 1}
steps:
  - edge west
  - {action: "objective bunker 85,42", dice: [6, 6, 1, 1]}
  - marker 62,58
  - marker 58,24
  - hide D1 M1
  - hide D2 M2
  - pass
  - enter A1 0,45
  - {correction: "place A1.1 50,45"}
  - reveal M1 march
  - {action: "reveal M2 march", dice: [1]}
  - second
  - hold D1
  - hold D2
  - {action: "hold A1", dice: [1]}
  - {action: "shoot A1 B1", dice: [6, 6, 6, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1]}
  - first
  - {action: "fight D1", dice: [1, 6]}
right:
  - 'move A1 2\d,\d+'
  - 'move A1 3\d,(2[5-9]|6\d)'
