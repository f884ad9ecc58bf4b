version: 1
about: >-
  It is the last turn, and the rifles hold the objective. Beating them drives them off it, and beating the weaker picket
  wins nothing.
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
        - {name: Guards, hq: armoured command, main: 5 armoured infantry}
        - {name: Air cover, main: 3 fighter-bomber}
      units:
        - {name: armoured infantry, type: infantry, points: 15, speed: 10, charge: 20, assault: 3, armour: 5+, weapons: [{range: 30, firepower: 1}], abilities: [rapid fire, stubborn]}
        - {name: armoured command, type: infantry, points: 30, speed: 10, charge: 20, assault: 3, armour: 5+, weapons: [{range: 30, firepower: 1}], abilities: [rapid fire, stubborn]}
        - {name: fighter-bomber, type: flyer, points: 50, armour: 5+, weapons: [{range: 30, firepower: 4}], intercept: 4, gunnery: 1}
    - name: Defenders
      strategy: 2
      detachments:
        - {name: Rifles, hq: command squad, main: 5 line infantry}
        - {name: Picket, hq: command squad, main: 3 line infantry}
        - {name: Air cover, main: 3 fighter-bomber}
      units:
        - {name: line infantry, type: infantry, points: 7, speed: 10, charge: 20, assault: 1, armour: 3+, weapons: [{range: 30, firepower: 1}]}
        - {name: command squad, type: infantry, points: 22, speed: 10, charge: 20, assault: 1, armour: 3+, weapons: [{range: 30, firepower: 1}]}
        - {name: fighter-bomber, type: flyer, points: 50, armour: 5+, weapons: [{range: 30, firepower: 4}], intercept: 4, gunnery: 1}
steps:
  - edge west
  - {action: "objective hold 70,45", dice: [6, 6, 1, 1]}
  - marker 70,45
  - marker 50,66
  - hide D1 M1
  - hide D2 M2
  - pass
  - enter A1 0,45
  - {correction: "place A1.1 52,45"}
  - reveal M1 march
  - {action: "reveal M2 march", dice: [1]}
  - second
  - hold D1
  - hold D2
  - order A1 assault
  - {action: "hold A1", dice: [1]}
  - {action: "pass", dice: [1, 1]}
  - second
right:
  - 'charge A1 D1'
