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
    - name: Defenders
      strategy: 2
      detachments:
        - {name: Rifles, hq: command squad, main: 5 line infantry}
        - {name: Air cover, main: 3 fighter-bomber}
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
