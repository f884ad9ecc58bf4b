version: 1
about: >
  Blue is far ahead, but the jet will probably disable the wounded rifleman, and a troop aboard the transport plane does
  not keep Blue in the game. That troop must get out.
scenario:
  rules: battle
  rounds: 1
  map: {width: 16, height: 12, starts: [c6, n6]}
  armies:
    - name: Blue
      money: 490
      units:
        - {name: Transport plane, type: flyby, cost: 60, hp: 25, defence: 9, sight: 4, seats: 4}
        - {name: Rifleman, type: infantry, cost: 40, hp: 12, defence: 7, speed: 4, sight: 6,
           weapons: [{name: Rifle, range: 5, power: 1}]}
        - {name: Wounded rifleman, type: infantry, cost: 40, hp: 3, defence: 7, speed: 4, sight: 6,
           weapons: [{name: Rifle, range: 5, power: 1}]}
        - {name: Tank, type: vehicle, cost: 350, hp: 45, defence: 11, speed: 5, sight: 6, seats: 2,
           weapons: [{name: Cannon, range: 7, power: 5}, {name: Shell, range: 6, power: 2, blast: true}]}
    - name: Red
      money: 170
      units:
        - {name: Jet, type: flyby, cost: 130, hp: 20, defence: 10, sight: 4,
           weapons: [{name: Rocket, range: 2, power: 5}]}
        - {name: Rifleman, type: infantry, cost: 40, hp: 12, defence: 7, speed: 4, sight: 6,
           weapons: [{name: Rifle, range: 5, power: 1}]}
steps:
  - buy transport-plane
  - buy rifleman
  - buy wounded-rifleman
  - buy tank
  - done
  - buy jet
  - buy rifleman
  - done
  - {action: roll, dice: [6, 1]}
  - first
  - {action: roll, dice: [6, 1]}
  - start c6
  - start n6
  - deploy transport-plane
  - deploy jet
  - deploy rifleman in 1
  - deploy rifleman at p6
  - deploy wounded-rifleman at a4
  - done
  - deploy tank at a8
  - done
right:
  - '3 leave \w+'
