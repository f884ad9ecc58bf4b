version: 1
about: >
  The last volley of the game should go at the militia, who may well rout, and not at the nearer and dearer veterans,
  who can hardly do so.
scenario:
  rules: acw
  turns: 1
  armies:
    - {name: south, allegiance: union, units: [{type: line, size: regiment, points: 75}]}
    - {name: north, allegiance: union, units: [{type: veteran, size: regiment, points: 90}, {type: militia, size: company, points: 40}]}
steps:
  - {action: roll, dice: [6, 1]}
  - second
  - deploy veteran2 10,44
  - deploy line1 10,4
  - deploy militia3 22,44
  - end
  - correction: place line1 36,14
  - correction: place veteran2 33,22
  - correction: place militia3 41,25
  - halt line1
right:
  - 'shoot line1 militia3'
