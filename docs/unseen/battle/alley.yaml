rules: battle
name: The alley
description: A cheap brawl on a board the size of a book.
rounds: 10
options: {equal_hits: true, deployment_percent: 100}
map: {width: 13, height: 7, starts: [c4, k4], obstacles: [e2-e3, i5-i6, g4]}
armies:
  pool:
    - name: Gang
      money: 260
      units:
        - {name: Kid, type: infantry, cost: 25, hp: 7, defence: 7, speed: 4, sight: 5, weapons: [{name: Sling, range: 3, power: 0}]}
        - {name: Thug, type: infantry, cost: 50, hp: 17, defence: 7, speed: 3, sight: 4, weapons: [{name: Club, range: 1, power: 5}]}
        - {name: Bomber, type: infantry, cost: 60, limit: 2, hp: 9, defence: 7, speed: 3, sight: 5, weapons: [{name: Bottle, range: 3, power: 1, blast: true}]}
