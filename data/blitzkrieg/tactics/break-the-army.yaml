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
    - name: Defenders
      strategy: 2
      detachments:
        - {name: Tanks, hq: command tank, main: 5 battle tank}
        - {name: Picket, hq: command squad, main: 3 line infantry}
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
