rules: battle
name: Islands
description: Gunships and bombers against flak and marines, where channels cut the ground in three.
rounds: 16
options: {free_attacks: 2}
map: {width: 26, height: 14, starts: [c7, x8], obstacles: [i1-j5, i9-j14, q1-r6, q10-r14]}
armies:
  - name: Air wing
    money: 1000
    units:
      - {name: Spotter, type: infantry, cost: 40, limit: 3, hp: 10, defence: 8, speed: 4, sight: 7, weapons: [{name: Carbine, range: 4, power: 1}]}
      - {name: Gunship, type: hovering, cost: 230, hp: 24, defence: 8, speed: 9, sight: 7, seats: 1, weapons: [{name: Chain gun, type: machine gun, range: 5, power: 3}]}
      - {name: Bomber, type: flyby, cost: 160, limit: 2, hp: 26, defence: 9, sight: 4, weapons: [{name: Bombs, range: 1, power: 5, blast: true}]}
  - name: Marines
    money: 1000
    units:
      - {name: Marine, type: infantry, cost: 55, limit: 6, hp: 13, defence: 7, speed: 4, sight: 6, weapons: [{name: Rifle, range: 5, power: 2}]}
      - {name: Missile team, type: infantry, cost: 110, limit: 3, hp: 11, defence: 7, speed: 3, sight: 7, weapons: [{name: Rocket, range: 7, power: 4}]}
      - {name: Flak truck, type: vehicle, cost: 150, hp: 22, defence: 7, speed: 6, sight: 8, seats: 2, weapons: [{name: Machine Gun, range: 7, power: 3}]}
