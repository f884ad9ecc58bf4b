rules: world-at-war
name: Bocage
description: Small fields and thick hedges, where one machine gun can stop a squad for a whole turn.
table: [60, 48]
objectives: [[30, 24], [12, 27], [48, 21]]
terrain:
  - {kind: hedge, at: [12, 15], size: [14, 0.6], mirrored: true}
  - {kind: hedge, at: [31, 19.5], size: [12, 0.6], angle: 5, mirrored: true}
  - {kind: hedge, at: [49, 17], size: [12, 0.6], angle: -8, mirrored: true}
  - {kind: hedge, at: [21.5, 20], size: [0.6, 12], mirrored: true}
  - {kind: wood, at: [39, 11], size: [8, 5], mirrored: true}
  - {kind: building, at: [13, 21], size: [5, 3], mirrored: true}
  - {kind: scrub, at: [27, 13], size: [8, 5], mirrored: true}
armies: [us-infantry, german-grenadier]
