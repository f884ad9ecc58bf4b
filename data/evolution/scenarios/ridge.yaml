rules: evolution
name: The ridge
description: From opposite corners to two hills and the road between them. The heavy tank is Unshakeable here.
deployment: {from: corners}
options: {unshakeable: true}
objectives: [[36, 24], [22, 33], [50, 15]]
terrain:
  - {kind: road, at: [36, 24], size: [76, 3], angle: 33}
  - {kind: hill, at: [22, 33], size: [16, 9], angle: -30, round: true, mirrored: true}
  - {kind: rough, at: [35, 16], size: [7, 4], angle: -30, round: true, mirrored: true}
  - {kind: wood, at: [13, 21], size: [9, 6], angle: -35, mirrored: true}
  - {kind: wall, at: [27, 23], size: [7, 0.3], angle: -33, mirrored: true}
  - {kind: ruin, at: [43, 7], size: [7, 4], angle: -20, mirrored: true}
  - {kind: rock, at: [27, 9], size: [4, 3], round: true, mirrored: true}
armies: [heavy, regulars]
