# Fifteen hundred points a side, along a highway through a market town.
rules: blitzkrieg
points: 1500
terrain:
  - {kind: road, corners: [[0, 57], [180, 57], [180, 63], [0, 63]]}
  - {kind: road, corners: [[107, 0], [113, 0], [113, 120], [107, 120]]}
  - {kind: building, at: [97, 73], size: [15, 15]}
  - {kind: building, at: [123, 47], size: [15, 15]}
  - {kind: ruins, at: [124, 74], size: [18, 16]}
  - {kind: ruins, at: [96, 46], size: [18, 16]}
  - {kind: ruins, at: [58, 72], size: [16, 15]}
  - {kind: woods, at: [35, 95], size: [20, 18], round: true}
  - {kind: woods, at: [66, 24], size: [20, 20], round: true}
  - {kind: woods, at: [150, 22], size: [20, 16], round: true}
  - {kind: woods, at: [86, 104], size: [18, 16], round: true}
  - {kind: hill, at: [28, 34], size: [24, 18], round: true}
  - {kind: hill, at: [152, 92], size: [24, 18], round: true}
  - {kind: marsh, at: [128, 106], size: [18, 15], round: true}
armies: [assault-corps, corps-reserve]
