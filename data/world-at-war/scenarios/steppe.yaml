rules: world-at-war
name: Steppe village
description: Open ground and tall crops round a burnt village, with a tank on each side. Double Suppression is strict here.
options: {strict: true}
objectives: [[36, 24], [14, 22], [58, 26]]
terrain:
  - {kind: ruin, at: [31, 19], size: [6, 4], angle: 15, mirrored: true}
  - {kind: building, at: [42, 19], size: [4, 3], angle: -10, mirrored: true}
  - {kind: scrub, at: [14, 16], size: [14, 7], mirrored: true}
  - {kind: rough, at: [56, 14], size: [10, 5], round: true, mirrored: true}
  - {kind: hill, at: [22, 8], size: [12, 7], round: true, mirrored: true}
  - {kind: wall, at: [58, 22], size: [7, 0.3], mirrored: true}
  - {kind: wood, at: [40, 9], size: [8, 5], mirrored: true}
armies: [soviet-tank-desant, waffen-ss]
