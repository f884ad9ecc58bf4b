rules: evolution
name: River crossing
description: A river with a bridge and two fords, each of them an objective.
objectives: [[12, 24], [36, 24], [60, 24]]
terrain:
  - {kind: water, at: [4, 24], size: [8, 3], mirrored: true}
  - {kind: ford, at: [12, 24], size: [8, 3], mirrored: true}
  - {kind: water, at: [24, 24], size: [16, 3], mirrored: true}
  - {kind: water, at: [36, 24], size: [8, 3]}
  - {kind: road, at: [36, 24], size: [5, 48]}
  - {kind: wood, at: [20, 17], size: [9, 5], angle: 10, mirrored: true}
  - {kind: ruin, at: [42, 18.5], size: [7, 4], mirrored: true}
  - {kind: wall, at: [60, 19.5], size: [8, 0.3], mirrored: true}
  - {kind: rock, at: [52, 14], size: [4, 3], round: true, mirrored: true}
  - {kind: hedge, at: [9, 15], size: [8, 0.5], angle: -10, mirrored: true}
armies: [armoured, regulars]
