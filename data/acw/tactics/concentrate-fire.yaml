version: 1
about: >
  The first volley has hurt one regiment, which must test in any case. More damage there is far likelier to rout a
  unit than a volley at its fresh twin, though that is nearer.
scenario:
  rules: acw
  turns: 1
  armies:
    - {name: south, allegiance: union, units: [{type: line, size: regiment, points: 75}, {type: line, size: regiment, points: 75}]}
    - {name: north, allegiance: union, units: [{type: line, size: regiment, points: 75}, {type: line, size: regiment, points: 75}]}
steps:
  - {action: roll, dice: [6, 1]}
  - second
  - deploy line3 10,44
  - deploy line1 10,4
  - deploy line4 22,44
  - deploy line2 22,4
  - end
  - correction: place line1 30,14
  - correction: place line2 38,14
  - correction: place line3 32,26
  - correction: place line4 41,23
  - end
  - {action: shoot line1 line3, dice: [5, 5, 5, 5, 1, 1, 1, 1, 1, 1, 1, 1, 4, 4, 4, 4]}
right:
  - 'shoot line2 line3'
