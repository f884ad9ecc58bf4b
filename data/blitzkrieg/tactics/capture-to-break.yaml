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
    - name: Defenders
      strategy: 2
      detachments:
        - {name: Picket, hq: command squad, main: 3 line infantry}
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
