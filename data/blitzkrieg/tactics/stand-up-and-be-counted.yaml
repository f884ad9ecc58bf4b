version: 1
about: >-
  The game ends with this Rally phase. A marker controls nothing, so the rifles must be revealed, to be nearer to the
  objective than the tanks.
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
  - {action: "objective hold 70,45", dice: [6, 1]}
  - marker 76,45
  - hide D1 M1
  - pass
  - enter A1 0,45
  - {correction: "place A1.1 56,45"}
  - {action: "pass", dice: [1]}
  - pass
  - first
  - hold A1
  - pass
  - pass
  - pass
  - pass
right:
  - 'reveal M1( .*)?'
