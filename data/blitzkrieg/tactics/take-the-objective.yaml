version: 1
about: >-
  It is the last turn, and only a full move straight at the Take & Hold ends within 15 cm of it. Shooting up the rifles
  cannot win.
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
        - {name: Air cover, main: 3 fighter-bomber}
      units:
        - {name: battle tank, type: vehicle, points: 33, speed: 20, assault: 2, armour: 6+, weapons: [{range: 45, firepower: 3}]}
        - {name: command tank, type: vehicle, points: 45, speed: 20, assault: 2, armour: 6+, weapons: [{range: 45, firepower: 3}]}
        - {name: fighter-bomber, type: flyer, points: 50, armour: 5+, weapons: [{range: 30, firepower: 4}], intercept: 4, gunnery: 1}
    - name: Defenders
      strategy: 2
      detachments:
        - {name: Rifles, hq: command squad, main: 5 line infantry}
        - {name: Air cover, main: 3 fighter-bomber}
      units:
        - {name: line infantry, type: infantry, points: 7, speed: 10, charge: 20, assault: 1, armour: 3+, weapons: [{range: 30, firepower: 1}]}
        - {name: command squad, type: infantry, points: 22, speed: 10, charge: 20, assault: 1, armour: 3+, weapons: [{range: 30, firepower: 1}]}
        - {name: fighter-bomber, type: flyer, points: 50, armour: 5+, weapons: [{range: 30, firepower: 4}], intercept: 4, gunnery: 1}
steps:
  - edge west
  - {action: "objective hold 75,20", dice: [6, 1]}
  - marker 40,85
  - hide D1 M1
  - pass
  - enter A1 0,45
  - {correction: "place A1.1 46,36"}
  - {action: "reveal M1", dice: [1]}
  - second
  - hold D1
  - order A1 advance
right:
  - 'move A1 6[3-6],2[4-8]'
