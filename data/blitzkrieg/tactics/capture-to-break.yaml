version: 1
about: >-
  The Defender leads on victory points in the last turn, but has only 2 morale. Taking a D6 off that wins five times in
  six, and adding to your own cannot win.
scenario:
  rules: blitzkrieg
  points: 600
  objectives_from: limit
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
        - {name: Picket, hq: command squad, main: 3 line infantry}
      units:
        - {name: line infantry, type: infantry, points: 7, speed: 10, charge: 20, assault: 1, armour: 3+, weapons: [{range: 30, firepower: 1}]}
        - {name: command squad, type: infantry, points: 22, speed: 10, charge: 20, assault: 1, armour: 3+, weapons: [{range: 30, firepower: 1}]}
steps:
  - edge west
  - objective capture 62,20
  - {action: "objective hold 100,70", dice: [6]}
  - marker 100,70
  - hide D1 M1
  - pass
  - enter A1 0,45
  - {correction: "place A1.1 62,20"}
  - {action: "reveal M1", dice: [1]}
  - second
  - hold D1
  - hold A1
right:
  - 'capture lower'
