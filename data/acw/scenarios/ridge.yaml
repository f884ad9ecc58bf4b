# Two columns meet in a valley, from its ends, with a hill for the guns on each side.
rules: acw
turns: 9
deployment: {from: short edges}
objectives:
  - {at: [36, 24], points: 80}
  - {at: [33, 9], points: 60, mirrored: true}
terrain:
  - {kind: hill, at: [19, 30], size: [9, 14], round: true, mirrored: true}
  - {kind: hill, at: [34, 9], size: [12, 8], round: true, mirrored: true}
  - {kind: wood, at: [22, 42], size: [9, 7], round: true, mirrored: true}
  - {kind: field, at: [22, 15], size: [6, 9], mirrored: true}
  - {kind: fence, at: [31, 24], size: [0.5, 9], mirrored: true}
armies: [zouaves, raiders]
