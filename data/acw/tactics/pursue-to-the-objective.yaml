version: 1
about: >
  The gun is routed, but the enemy still lead. Pursuing takes the regiment within 3" of an objective on any roll but a
  1.
scenario:
  rules: acw
  turns: 1
  objectives: [{at: [36, 28], points: 60}, {at: [10, 40], points: 110}]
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
  - correction: place cannon2 36,24
  - correction: place veteran3 10,40
  - charge line1 cannon2
  - {action: fight cannon2, dice: [1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 6, 6]}
right:
  - 'pursue line1'
