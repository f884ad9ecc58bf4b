rules: battle
name: The castle
description: Knights, archers and wagons round a keep with two gates.
rounds: 20
map: {width: 20, height: 14, starts: [c7, r8], obstacles: [h4-m4, h11-m11, h5-h6, h9-h10, m5-m6, m9-m10]}
armies:
  pool:
    - name: Feudal host
      money: 700
      units:
        - {name: Levy, type: infantry, cost: 30, hp: 9, defence: 6, speed: 4, sight: 5, weapons: [{name: Spear, range: 1, power: 2}]}
        - {name: Archer, type: infantry, cost: 65, limit: 4, hp: 8, defence: 6, speed: 4, sight: 8, weapons: [{name: Bow, range: 7, power: 1}]}
        - {name: Knight, type: infantry, cost: 130, hp: 22, defence: 9, speed: 7, sight: 5, weapons: [{name: Lance, range: 1, power: 6}]}
        - {name: Catapult, type: vehicle, cost: 120, limit: 1, hp: 18, defence: 6, speed: 2, sight: 9, seats: 2, weapons: [{name: Stone, range: 9, power: 3, blast: true}]}
