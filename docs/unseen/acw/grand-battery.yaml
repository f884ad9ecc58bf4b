rules: acw
table: [60, 60]
turns: 9
objectives: [{at: [18, 36], points: 70}, {at: [42, 36], points: 70}]
terrain:
  - {kind: hill, at: [30, 52], size: [30, 10], round: true}
  - {kind: wall, at: [30, 43], size: [28, 0.5]}
  - {kind: field, at: [14, 24], size: [14, 8]}
  - {kind: wood, at: [50, 26], size: [12, 12], round: true}
armies:
  - name: charge
    allegiance: confederate
    units:
      - {type: line, size: brigade, count: 2, points: 125}
      - {type: line, size: regiment, count: 5, points: 75}
      - {type: officer, count: 2, points: 50}
  - name: gun-line
    allegiance: union
    units:
      - {type: cannon, count: 4, points: 85}
      - {type: line, size: regiment, count: 3, points: 75}
      - {type: officer, points: 50}
