rules: evolution
name: Ruined town
description: Short sight lines and five objectives on a small table, for close fighting.
table: [48, 44]
objectives: [[24, 22], [8, 18], [40, 26], [38, 15], [10, 29]]
terrain:
  - {kind: building, at: [16, 17], size: [5, 5], mirrored: true}
  - {kind: building, at: [44, 19.5], size: [4, 3], mirrored: true}
  - {kind: ruin, at: [30, 16], size: [7, 4], mirrored: true}
  - {kind: ruin, at: [7, 12], size: [7, 4], mirrored: true}
  - {kind: ruin, at: [24, 7], size: [8, 4], mirrored: true}
  - {kind: wall, at: [39, 12], size: [7, 0.3], mirrored: true}
  - {kind: rough, at: [24, 22], size: [5, 4], round: true}
armies: [raiders, militia]
