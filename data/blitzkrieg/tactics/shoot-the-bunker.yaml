version: 1
about: >-
  It is the last turn, and the bunker is the only victory point. The rifles in the open are the easier target, but their
  loss would not break their army.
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
  - {action: "objective bunker 70,30", dice: [6, 1]}
  - marker 75,60
  - hide D1 M1
  - pass
  - enter A1 0,45
  - {correction: "place A1.1 38,45"}
  - {action: "reveal M1 march", dice: [1]}
  - second
  - hold D1
  - {action: "hold A1", dice: [1]}
right:
  - 'shoot A1 B1'
