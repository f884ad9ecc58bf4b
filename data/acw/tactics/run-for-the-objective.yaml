version: 1
about: >
  On the last turn only a move At the Double reaches the objective. The veterans are in range, but a volley will not
  rout them.
scenario:
  rules: acw
  turns: 1
  objectives: [{at: [36, 30], points: 60}]
  armies:
    - {name: south, allegiance: union, units: [{type: line, size: regiment, points: 75}]}
    - {name: north, allegiance: union, units: [{type: veteran, size: regiment, points: 90}]}
steps:
  - {action: roll, dice: [6, 1]}
  - second
  - deploy veteran2 10,44
  - deploy line1 10,4
  - end
  - correction: place line1 36,18
  - correction: place veteran2 43,31
right:
  - 'double line1 (8|9|10)[.\d]*'
