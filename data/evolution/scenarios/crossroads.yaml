rules: evolution
name: Crossroads
description: A hamlet where two hedged roads meet. Carriers race the infantry to it.
objectives: [[36, 24], [16, 26], [56, 22]]
terrain:
  - {kind: road, at: [36, 24], size: [72, 3]}
  - {kind: road, at: [36, 24], size: [3, 48]}
  - {kind: building, at: [29, 18.5], size: [5, 4], mirrored: true}
  - {kind: ruin, at: [42.5, 19], size: [7, 4], mirrored: true}
  - {kind: hedge, at: [16, 21.5], size: [12, 0.5], mirrored: true}
  - {kind: hedge, at: [33.5, 9], size: [0.5, 9], mirrored: true}
  - {kind: wall, at: [56, 18], size: [8, 0.3], angle: 10, mirrored: true}
  - {kind: wood, at: [9, 12], size: [9, 6], angle: -15, mirrored: true}
  - {kind: scrub, at: [50, 10], size: [9, 5], mirrored: true}
armies: [regulars, mechanised]
