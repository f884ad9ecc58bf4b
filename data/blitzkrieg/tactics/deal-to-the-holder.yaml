version: 1
about: >-
  One of the two dice can kill, and it is the last turn. It should go to the cheap squad that holds the objective, and
  not to the tank, which is too far from it to matter.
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
        - {name: Screen, hq: command tank, main: [armoured infantry, 2 line infantry]}
        - {name: Air cover, main: 3 fighter-bomber}
steps:
  - edge west
  - {action: "objective hold 70,45", dice: [6, 1]}
  - marker 70,62
  - hide D1 M1
  - pass
  - enter A1 0,45
  - {correction: "place A1.1 56,42"}
  - {action: "reveal M1 1:70,62 2:70,48 3:84,62 4:84,59", dice: [1]}
  - second
  - hold D1
  - {action: "hold A1", dice: [1]}
  - {action: "shoot A1 D1", dice: [6, 3, 1, 1, 1, 1]}
right:
  - 'deal 6,3'
