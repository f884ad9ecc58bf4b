version: 1
about: >
  We lead, and the cavalry have one turn left to charge the brigade's flank. It cannot get away, so it should turn its
  front to them and halve their dice.
scenario:
  rules: acw
  turns: 1
  objectives: [{at: [10, 10], points: 40}]
  armies:
    - {name: south, allegiance: union, units: [{type: line, size: brigade, points: 125}, {type: militia, size: company, points: 40}]}
    - {name: north, allegiance: union, units: [{type: cavalry, size: regiment, points: 140}]}
steps:
  - {action: roll, dice: [6, 1]}
  - first
  - deploy line1 10,4
  - deploy cavalry3 10,44
  - deploy militia2 22,4
  - correction: place line1 36,20
  - correction: place militia2 10,10
  - correction: place cavalry3 51,20 180
right:
  - '(face|advance) line1 ([\d.]+ )?right ([5-9]\d|1[0-3]\d)( .*)?'
