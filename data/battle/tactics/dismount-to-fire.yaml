version: 1
about: >
  It is the last turn, and Blue must disable the tank. One rocket team should get out and add its shot, as the other
  can fire the jeep's gun alone.
scenario:
  rules: battle
  rounds: 1
  map: {width: 16, height: 12, starts: [c6, n6]}
  armies:
    - name: Blue
      money: 270
      units:
        - {name: Jeep, type: vehicle, cost: 90, hp: 20, defence: 8, speed: 8, sight: 7, seats: 3,
           weapons: [{name: Machine Gun, range: 6, power: 2}]}
        - {name: Rocket team, type: infantry, cost: 90, hp: 12, defence: 7, speed: 3, sight: 6,
           weapons: [{name: Rocket, range: 6, power: 4}]}
    - name: Red
      money: 390
      units:
        - {name: Damaged tank, type: vehicle, cost: 350, hp: 6, defence: 11, speed: 5, sight: 6, seats: 2,
           weapons: [{name: Cannon, range: 7, power: 5}, {name: Shell, range: 6, power: 2, blast: true}]}
        - {name: Rifleman, type: infantry, cost: 40, hp: 12, defence: 7, speed: 4, sight: 6,
           weapons: [{name: Rifle, range: 5, power: 1}]}
steps:
  - buy jeep
  - buy rocket-team
  - buy rocket-team
  - done
  - buy damaged-tank
  - buy rifleman
  - done
  - {action: roll, dice: [6, 1]}
  - second
  - {action: roll, dice: [6, 1]}
  - start c6
  - start n6
  - deploy damaged-tank at p4
  - deploy jeep at d6
  - deploy rifleman at p6
  - deploy rocket-team in 2
  - done
  - deploy rocket-team in 2
  - done
  - {correction: "place 1 9.5,5.5"}
  - {correction: "place 2 4.5,5.5"}
  - end
right:
  - '\d+ leave \w+'
