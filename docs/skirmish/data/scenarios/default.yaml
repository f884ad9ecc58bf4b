rules: skirmish
rounds: 6
terrain:
  - {kind: wood, count: 2, size: [4, 3], max_size: [7, 5], round: true, turn: 45, mirrored: true}
  - {kind: building, count: 1, size: [3, 3], max_size: [5, 4], within: [[4, 8], [11, 22]], mirrored: true}
armies: [patrol, patrol]
