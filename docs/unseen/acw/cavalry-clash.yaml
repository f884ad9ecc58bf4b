rules: acw
table: [84, 48]
turns: 6
deployment: {from: short edges, depth: 20, gap: 44}
objectives: [{at: [42, 24], points: 100}]
terrain:
  - {kind: wood, at: [34, 9], size: [12, 9], round: true, mirrored: true}
  - {kind: fence, at: [36, 32], size: [0.5, 12], mirrored: true}
armies:
  - name: blue-horse
    allegiance: union
    units:
      - {type: cavalry, size: troop, count: 4, name: Repeaters, ra: 4+, range: 14, points: 95}
      - {type: cannon, name: Horse battery, sp: 7, points: 85}
      - {type: officer, points: 50}
  - name: grey-horse
    allegiance: confederate
    units:
      - {type: cavalry, size: troop, count: 5, name: Sabres, ra: none, me: 4+, crushing: 1, points: 85}
      - {type: officer, points: 50}
