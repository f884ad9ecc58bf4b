rules: world-at-war
name: The bridge
description: Paratroopers and a motorised column race for a road bridge and the fords beside it.
objectives: [[36, 24], [56, 24], [16, 24]]
terrain:
  - {kind: water, at: [26, 24], size: [12, 3], mirrored: true}
  - {kind: water, at: [6, 24], size: [12, 3], mirrored: true}
  - {kind: ford, at: [16, 24], size: [8, 3], mirrored: true}
  - {kind: water, at: [36, 24], size: [8, 3]}
  - {kind: road, at: [36, 24], size: [5, 48]}
  - {kind: ruin, at: [30, 18.5], size: [7, 4], mirrored: true}
  - {kind: building, at: [44, 17], size: [5, 4], mirrored: true}
  - {kind: wall, at: [56, 20], size: [8, 0.3], mirrored: true}
  - {kind: wood, at: [14, 16], size: [9, 5], angle: 10, mirrored: true}
  - {kind: hedge, at: [40, 11], size: [10, 0.5], mirrored: true}
armies: [british-paratrooper, german-panzergrenadier]
