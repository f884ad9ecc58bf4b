version: 1
about: >
  Two regiments are within the cavalry's charge on the last turn. The further one shows its flank, which doubles the
  dice.
scenario:
  rules: acw
  turns: 1
  armies:
    - {name: south, allegiance: union, units: [{type: cavalry, size: regiment, points: 140}]}
    - {name: north, allegiance: union, units: [{type: line, size: regiment, points: 75}, {type: line, size: regiment, points: 75}]}
steps:
  - {action: roll, dice: [6, 1]}
  - second
  - deploy line2 10,44
  - deploy cavalry1 10,4
  - deploy line3 22,44
  - end
  - correction: place cavalry1 36,12
  - correction: place line2 32,22
  - correction: place line3 43,27 0
right:
  - 'charge cavalry1 line3.*'
