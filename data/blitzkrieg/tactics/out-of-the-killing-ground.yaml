version: 1
about: >-
  The Defender wins on the Capture if the picket, its whole army, survives the last turn. The tanks have moved, so it
  should step back out of their range.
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
        - {name: Picket, hq: command squad, main: 3 line infantry}
      units:
        - {name: line infantry, type: infantry, points: 7, speed: 10, charge: 20, assault: 1, armour: 3+, weapons: [{range: 30, firepower: 1}]}
        - {name: command squad, type: infantry, points: 22, speed: 10, charge: 20, assault: 1, armour: 3+, weapons: [{range: 30, firepower: 1}]}
steps:
  - edge west
  - {action: "objective capture 100,20", dice: [6]}
  - marker 80,60
  - hide D1 M1
  - pass
  - enter A1 0,45
  - {correction: "place A1.1 38,60"}
  - {action: "reveal M1", dice: [1]}
  - first
  - hold A1
right:
  - 'move D1 (8[7-9]|9\d),\d+'
