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
    - name: Defenders
      strategy: 2
      detachments:
        - {name: Picket, hq: command squad, main: 3 line infantry}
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
