# Farmland and three objectives, drawn anew for each game and the same from both sides.
rules: acw
turns: 8
objectives:
  - {at: [36, 24], points: 80}
  - {within: [[14, 19], [24, 29]], points: 60, mirrored: true}
terrain:
  - {kind: wood, count: 1, size: [6, 5], max_size: [10, 8], round: true, turn: 90, within: [[6, 12], [66, 24]], mirrored: true}
  - {kind: building, count: 1, size: [3, 3], max_size: [5, 4], turn: 30, within: [[6, 15], [66, 24]], mirrored: true}
  - {kind: field, count: 1, size: [6, 4], max_size: [10, 6], turn: 20, within: [[8, 8], [64, 22]], mirrored: true}
  - {kind: fence, count: 2, size: [6, 0.5], max_size: [10, 0.5], turn: 25, within: [[8, 13], [64, 22]], mirrored: true}
armies:
  pool: [union, confederate, volunteers, zombies]
