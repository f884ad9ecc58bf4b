version: 1
about: >-
  It is the last turn, and the Take & Hold is 60 cm from the tanks. Only a March gets them there.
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
  - {action: "objective hold 80,20", dice: [6, 1]}
  - marker 30,80
  - hide D1 M1
  - pass
  - enter A1 0,45
  - {correction: "place A1.1 25,44"}
  - {action: "reveal M1", dice: [1]}
  - second
  - hold D1
right:
  - 'order A1 march'
