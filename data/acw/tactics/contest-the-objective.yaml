version: 1
about: >
  The enemy win on the objective as things stand. Any move that ends within 3" of it takes it from them, and our own
  then wins. A volley from where we stand will not shift veterans.
scenario:
  rules: acw
  turns: 1
  objectives: [{at: [36, 25], points: 60}, {at: [10, 10], points: 30}]
  armies:
    - {name: south, allegiance: union, units: [{type: militia, size: regiment, points: 60}, {type: militia, size: company, points: 40}]}
    - {name: north, allegiance: union, units: [{type: veteran, size: regiment, points: 90}]}
steps:
  - {action: roll, dice: [6, 1]}
  - second
  - deploy veteran3 10,44
  - deploy militia1 10,4
  - deploy militia2 22,4
  - end
  - correction: place militia1 36,18
  - correction: place militia2 10,10
  - correction: place veteran3 40.5,26
right:
  - 'advance militia1 [345][.\d]*( right \d+)?'
  - 'advance militia1 (left|right) [123]?\d [345][.\d]*'
  - 'charge militia1 .*'
