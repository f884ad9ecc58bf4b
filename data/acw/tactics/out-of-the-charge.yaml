version: 1
about: >
  We lead, and the zombies have one turn left. The regiment should step out of their reach: it cannot rout them, and
  their charge would rout it.
scenario:
  rules: acw
  turns: 1
  objectives: [{at: [10, 10], points: 30}]
  armies:
    - {name: south, allegiance: union, units: [{type: militia, size: regiment, points: 60}, {type: militia, size: company, points: 40}]}
    - {name: north, allegiance: zombie, units: [{type: zombie, size: brigade, points: 110}]}
steps:
  - {action: roll, dice: [6, 1]}
  - first
  - deploy militia1 10,4
  - deploy zombie3 10,44
  - deploy militia2 22,4
  - correction: place militia1 36,20
  - correction: place militia2 10,10
  - correction: place zombie3 36,32
right:
  - 'back militia1 .*'
