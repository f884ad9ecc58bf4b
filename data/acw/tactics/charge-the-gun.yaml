version: 1
about: >
  A charge on a gun rolls three times the dice and all but surely routs it. A volley probably will not.
scenario:
  rules: acw
  turns: 1
  armies:
    - {name: south, allegiance: union, units: [{type: line, size: regiment, points: 75}]}
    - {name: north, allegiance: union, units: [{type: cannon, points: 85}, {type: veteran, size: regiment, points: 90}]}
steps:
  - {action: roll, dice: [6, 1]}
  - second
  - deploy cannon2 10,44
  - deploy line1 10,4
  - deploy veteran3 22,44
  - end
  - end
  - correction: place line1 36,16
  - correction: place cannon2 39,26
  - correction: place veteran3 30,27
right:
  - 'charge line1 cannon2.*'
