rules: acw
table: [120, 48]
turns: 7
objectives:
  - {at: [60, 24], points: 150}
  - {at: [22, 22], points: 100, mirrored: true}
terrain:
  - {kind: wood, at: [40, 20], size: [14, 10], round: true, mirrored: true}
  - {kind: hill, at: [100, 10], size: [18, 9], round: true, mirrored: true}
  - {kind: building, at: [64, 18], size: [4, 3], mirrored: true}
  - {kind: wall, at: [20, 17], size: [18, 0.5], mirrored: true}
armies:
  - name: sixth-corps
    allegiance: union
    units:
      - {type: line, size: brigade, count: 3, points: 125}
      - {type: line, size: regiment, count: 7, points: 75}
      - {type: cavalry, size: troop, count: 2, points: 80}
      - {type: cannon, count: 3, points: 85}
      - {type: officer, count: 2, points: 50}
  - name: second-corps
    allegiance: confederate
    units:
      - {type: line, size: brigade, count: 2, points: 125}
      - {type: veteran, size: regiment, count: 2, points: 90}
      - {type: line, size: regiment, count: 4, points: 75}
      - {type: militia, size: regiment, count: 3, points: 60}
      - {type: cavalry, size: troop, count: 2, points: 80}
      - {type: cannon, count: 2, points: 85}
      - {type: officer, count: 2, points: 50}
