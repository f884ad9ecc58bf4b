# The Confederates must cross open farmland to reach a garrison behind a wall.
rules: acw
turns: 10
objectives:
  - {at: [24, 21], points: 60}
  - {at: [48, 21], points: 60}
  - {at: [36, 31], points: 60}
terrain:
  - {kind: wall, at: [24, 17], size: [16, 0.5]}
  - {kind: wall, at: [48, 17], size: [16, 0.5]}
  - {kind: building, at: [36, 21], size: [4, 3]}
  - {kind: wood, at: [9, 27], size: [11, 9], round: true}
  - {kind: wood, at: [60, 31], size: [10, 7], round: true, angle: 30}
  - {kind: field, at: [25, 31], size: [12, 6]}
  - {kind: fence, at: [45, 29], size: [10, 0.5], angle: -10}
  - {kind: pond, at: [66, 19], size: [6, 4], round: true}
armies: [garrison, confederate]
