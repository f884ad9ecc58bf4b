version: 1
about: >
  One regiment has charged. If the second joins it, their target takes one test against the damage of both; the
  veterans are no prospect.
scenario:
  rules: acw
  turns: 1
  armies:
    - {name: south, allegiance: union, units: [{type: line, size: regiment, points: 75}, {type: line, size: regiment, points: 75}]}
    - {name: north, allegiance: union, units: [{type: line, size: regiment, points: 75}, {type: veteran, size: company, points: 60}]}
steps:
  - {action: roll, dice: [6, 1]}
  - second
  - deploy line3 10,44
  - deploy line1 10,4
  - deploy veteran4 22,44
  - deploy line2 22,4
  - end
  - correction: place line1 33,17
  - correction: place line2 39,16
  - correction: place line3 36,25
  - correction: place veteran4 46,24
  - charge line1 line3
right:
  - 'charge line2 line3.*'
