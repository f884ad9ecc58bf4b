rules: evolution
name: Last stand
description: The game as written, with no objectives and time enough to shatter an army.
turns: 200
terrain:
  - {kind: wood, count: 2, size: [6, 4], max_size: [10, 7], turn: 45}
  - {kind: ruin, count: 2, size: [6, 4], max_size: [8, 5], turn: 45}
  - {kind: rock, count: 2, size: [3, 3], max_size: [6, 5], turn: 90, round: true}
  - {kind: hedge, count: 3, size: [6, 0.5], max_size: [10, 0.5], turn: 45}
  - {kind: scrub, count: 1, size: [6, 4], max_size: [10, 6], round: true}
armies:
  pool: [regulars, militia, mechanised, armoured, raiders]
