# A meeting of two columns round a hamlet, with a wood on each wing.
rules: acw
turns: 8
objectives:
  - {at: [36, 24], points: 100}
  - {at: [14, 26], points: 50, mirrored: true}
terrain:
  - {kind: building, at: [29, 28], size: [4, 3], mirrored: true}
  - {kind: wood, at: [10, 18], size: [10, 7], round: true, mirrored: true}
  - {kind: field, at: [55, 14], size: [10, 5], mirrored: true}
  - {kind: fence, at: [33, 19], size: [10, 0.5], mirrored: true}
  - {kind: wall, at: [21, 21], size: [6, 0.5], angle: 20, mirrored: true}
armies: [union, confederate]
