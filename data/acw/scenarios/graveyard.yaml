# The dead rise round a walled churchyard, and the Union must clear it.
rules: acw
turns: 9
objectives:
  - {at: [36, 25], points: 100}
  - {at: [15, 22], points: 50}
  - {at: [57, 22], points: 50}
terrain:
  - {kind: building, at: [28, 30], size: [5, 3]}
  - {kind: wall, at: [36, 20], size: [14, 0.5]}
  - {kind: wall, at: [43.5, 25], size: [0.5, 9]}
  - {kind: wood, at: [12, 31], size: [10, 7], round: true}
  - {kind: wood, at: [59, 31], size: [9, 7], round: true}
  - {kind: field, at: [19, 14], size: [10, 5]}
  - {kind: fence, at: [55, 16], size: [10, 0.5], angle: 10}
  - {kind: pond, at: [67, 22], size: [5, 4], round: true}
armies: [union, zombies]
