# There is too little room to deploy, so secrets last into the battle.
rules: battle
rounds: 5
map: {width: 9, height: 7, starts: [c3, g5, c5], obstacles: [b2-d2, b3, f4-h4, h5-h6, e1]}
armies:
  pool:
    - name: Crowd
      money: 130
      units:
        - {name: Walker, type: infantry, cost: 10, hp: 4, defence: 6, speed: 1, sight: 4, weapons: {name: Sling, range: 4, power: 1}}
        - {name: Sapper, type: infantry, cost: 12, hp: 4, defence: 6, speed: 2, sight: 4, weapons: {name: Rocket, range: 2, power: 0, blast: yes}}
        - {name: Cart, type: vehicle, cost: 15, limit: 2, hp: 6, defence: 20, speed: 2, sight: 1, seats: 1}
        - {name: Balloon, type: hovering, cost: 30, limit: 1, hp: 5, defence: 4, speed: 1, sight: 1, seats: 2}
        - {name: Glider, type: flyby, cost: 20, limit: 1, hp: 9, defence: 8, sight: 1, seats: 2, weapons: {name: Brick, range: 1, power: 0}}
