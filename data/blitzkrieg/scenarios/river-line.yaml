# A river with one bridge and two fords, which the Defender may put in the Attacker's way.
rules: blitzkrieg
points: 1000
terrain:
  - {kind: road, corners: [[0, 56], [180, 56], [180, 64], [0, 64]]}
  - {kind: river, corners: [[87, 0], [93, 0], [93, 18], [87, 18]]}
  - {kind: marsh, at: [90, 28], size: [8, 19.8]}
  - {kind: river, corners: [[87, 38], [93, 38], [93, 82], [87, 82]]}
  - {kind: marsh, at: [90, 92], size: [8, 19.8]}
  - {kind: river, corners: [[87, 102], [93, 102], [93, 120], [87, 120]]}
  - {kind: ruins, at: [106, 75], size: [18, 16], mirrored: true}
  - {kind: building, at: [128, 46], size: [15, 15], mirrored: true}
  - {kind: woods, at: [115, 18], size: [20, 18], round: true, mirrored: true}
  - {kind: woods, at: [150, 96], size: [20, 20], round: true, mirrored: true}
  - {kind: hill, at: [158, 28], size: [22, 18], round: true, mirrored: true}
armies: [raiders, garrison]
