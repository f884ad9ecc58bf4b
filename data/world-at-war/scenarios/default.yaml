rules: world-at-war
name: Advance to contact
description: Two of the fourteen armies meet over three objectives, on ground that differs in every game.
table: [72, 48]
turns: 8
objectives: 3
terrain:
  - {kind: wood, count: 1, size: [7, 5], max_size: [10, 7], turn: 30, within: [[8, 16], [64, 24]], mirrored: true}
  - {kind: ruin, count: 1, size: [6, 4], max_size: [8, 5], turn: 30, within: [[12, 16], [60, 24]], mirrored: true}
  - {kind: building, count: 1, size: [4, 3], max_size: [7, 5], turn: 45, within: [[8, 15], [64, 24]], mirrored: true}
  - {kind: wood, count: 1, size: [6, 4], max_size: [9, 6], turn: 20, within: [[6, 7], [66, 14]], mirrored: true}
  - {kind: wall, count: 2, size: [6, 0.3], max_size: [9, 0.3], turn: 25, within: [[10, 12], [62, 22]], mirrored: true}
  - {kind: hedge, count: 1, size: [7, 0.5], max_size: [10, 0.5], turn: 35, within: [[8, 9], [64, 20]], mirrored: true}
armies:
  pool: [british-infantry, british-carrier, british-paratrooper, british-commando,
    german-grenadier, german-panzergrenadier, fallschirmjaeger, waffen-ss,
    soviet-infantry, soviet-motor-rifle, soviet-tank-desant,
    us-infantry, us-armoured-infantry, us-paratrooper]
