version: 1
about: >-
  The enemy tanks are already at half strength, and the Defender has 2 morale left. Two losses to the picket take those,
  and more dead tanks take none.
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
        - {name: Hunters, hq: tank hunter, main: 3 tank hunter}
        - {name: Tanks, hq: command tank, main: 3 battle tank}
      units:
        - {name: tank hunter, type: vehicle, points: 35, speed: 25, assault: 3, armour: 6+, weapons: [{range: 45, anti_tank: 2}]}
        - {name: battle tank, type: vehicle, points: 33, speed: 20, assault: 2, armour: 6+, weapons: [{range: 45, firepower: 3}]}
        - {name: command tank, type: vehicle, points: 45, speed: 20, assault: 2, armour: 6+, weapons: [{range: 45, firepower: 3}]}
    - name: Defenders
      strategy: 2
      detachments:
        - {name: Tanks, hq: command tank, main: 5 battle tank}
        - {name: Picket, hq: command squad, main: 3 line infantry}
      units:
        - {name: battle tank, type: vehicle, points: 33, speed: 20, assault: 2, armour: 6+, weapons: [{range: 45, firepower: 3}]}
        - {name: command tank, type: vehicle, points: 45, speed: 20, assault: 2, armour: 6+, weapons: [{range: 45, firepower: 3}]}
        - {name: line infantry, type: infantry, points: 7, speed: 10, charge: 20, assault: 1, armour: 3+, weapons: [{range: 30, firepower: 1}]}
        - {name: command squad, type: infantry, points: 22, speed: 10, charge: 20, assault: 1, armour: 3+, weapons: [{range: 30, firepower: 1}]}
steps:
  - edge west
  - {action: "objective hold 100,45", dice: [6, 6, 1]}
  - marker 75,30
  - marker 88,50
  - hide D1 M1
  - hide D2 M2
  - pass
  - enter A1 0,45
  - enter A2 0,45
  - {correction: "place A1.1 40,20"}
  - {correction: "place A2.1 50,52"}
  - reveal M1 march
  - {action: "reveal M2", dice: [1]}
  - second
  - hold D1
  - hold D2
  - hold A1
  - {action: "hold A2", dice: [1]}
  - {action: "shoot A1 D1", dice: [4, 4, 4, 1, 1, 1, 1, 1]}
right:
  - 'shoot A2 D2'
