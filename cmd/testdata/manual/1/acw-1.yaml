rules: acw
turns: 8
objectives:
  - {at: [36, 24], points: 80}
  - {within: [[14, 19], [24, 29]], points: 60, mirrored: true}
terrain:
  - {kind: wall, at: [24, 17], size: [16, 0.5]}
  - {kind: wood, count: 2, size: [6, 5], max_size: [10, 8], round: true}
armies: [union, zombies]
