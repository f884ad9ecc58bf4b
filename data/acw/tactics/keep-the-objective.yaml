version: 1
about: >
  The regiment wins if it stays by the objective. The gun is a tempting charge, but one that may fail and leaves the
  objective.
scenario:
  rules: acw
  turns: 1
  objectives: [{at: [36, 17], points: 60}, {at: [10, 40], points: 30}]
  terrain: [{kind: wall, at: [36, 29.5], size: [8, 0.5]}]
  armies:
    - {name: south, allegiance: union, units: [{type: militia, size: regiment, points: 60}]}
    - {name: north, allegiance: union, units: [{type: cannon, points: 85}, {type: veteran, size: regiment, points: 90}]}
steps:
  - {action: roll, dice: [6, 1]}
  - second
  - deploy cannon2 10,44
  - deploy militia1 10,4
  - deploy veteran3 22,44
  - end
  - end
  - correction: place militia1 36,20
  - correction: place cannon2 36,31
  - correction: place veteran3 10,40
right:
  - 'halt militia1'
  - '(face|back|sidestep) militia1 .*'
