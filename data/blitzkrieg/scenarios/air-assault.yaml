# Drop pods and troop lifters against a siege train, dug in among hills.
rules: blitzkrieg
points: 1000
terrain:
  - {kind: hill, at: [118, 62], size: [34, 26], round: true}
  - {kind: fortification, at: [112, 62], size: [3, 16]}
  - {kind: hill, at: [52, 34], size: [26, 20], round: true}
  - {kind: fortification, at: [140, 26], size: [20, 3], angle: 60}
  - {kind: woods, at: [84, 88], size: [20, 18], round: true, mirrored: true}
  - {kind: woods, at: [150, 98], size: [20, 16], round: true}
  - {kind: ruins, at: [74, 58], size: [18, 16]}
  - {kind: building, at: [36, 86], size: [15, 15]}
  - {kind: marsh, at: [156, 58], size: [16, 20], round: true}
armies: [airborne, siege-train]
