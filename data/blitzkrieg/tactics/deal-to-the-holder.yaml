version: 1
about: >-
  One of the two dice can kill, and it is the last turn. It should go to the cheap squad that holds the objective, and
  not to the tank, which is too far from it to matter.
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
        - {name: Screen, hq: command tank, main: [armoured infantry, 2 line infantry]}
        - {name: Air cover, main: 3 fighter-bomber}
      units:
        - {name: armoured infantry, type: infantry, points: 15, speed: 10, charge: 20, assault: 3, armour: 5+, weapons: [{range: 30, firepower: 1}], abilities: [rapid fire, stubborn]}
        - {name: line infantry, type: infantry, points: 7, speed: 10, charge: 20, assault: 1, armour: 3+, weapons: [{range: 30, firepower: 1}]}
        - {name: command tank, type: vehicle, points: 45, speed: 20, assault: 2, armour: 6+, weapons: [{range: 45, firepower: 3}]}
        - {name: fighter-bomber, type: flyer, points: 50, armour: 5+, weapons: [{range: 30, firepower: 4}], intercept: 4, gunnery: 1}
steps:
  - edge west
  - {action: "objective hold 70,45", dice: [6, 1]}
  - marker 70,62
  - hide D1 M1
  - pass
  - enter A1 0,45
  - {correction: "place A1.1 56,42"}
  - {action: "reveal M1 1:70,62 2:70,48 3:84,62 4:84,59", dice: [1]}
  - second
  - hold D1
  - {action: "hold A1", dice: [1]}
  - {action: "shoot A1 D1", dice: [6, 3, 1, 1, 1, 1]}
right:
  - 'deal 6,3'
