version: 1
about: >
  It is the last turn, and either kill takes the lead. A rifle hits the tank on 11 or more, and the rocket team on 7
  or more.
scenario:
  rules: battle
  rounds: 1
  map: {width: 16, height: 12, starts: [c6, n6]}
  armies:
    - name: Blue
      money: 480
      units:
        - {name: Rifleman, type: infantry, cost: 40, hp: 12, defence: 7, speed: 4, sight: 6,
           weapons: [{name: Rifle, range: 5, power: 1}]}
        - {name: Tank, type: vehicle, cost: 350, hp: 45, defence: 11, speed: 5, sight: 6, seats: 2,
           weapons: [{name: Cannon, range: 7, power: 5}, {name: Shell, range: 6, power: 2, blast: true}]}
        - {name: Jeep, type: vehicle, cost: 90, hp: 20, defence: 8, speed: 8, sight: 7, seats: 3,
           weapons: [{name: Machine Gun, range: 6, power: 2}]}
    - name: Red
      money: 530
      units:
        - {name: Damaged tank, type: vehicle, cost: 350, hp: 3, defence: 11, speed: 5, sight: 6, seats: 2,
           weapons: [{name: Cannon, range: 7, power: 5}, {name: Shell, range: 6, power: 2, blast: true}]}
        - {name: Wounded rocket team, type: infantry, cost: 90, hp: 3, defence: 7, speed: 3, sight: 6,
           weapons: [{name: Rocket, range: 6, power: 4}]}
        - {name: Rocket team, type: infantry, cost: 90, hp: 12, defence: 7, speed: 3, sight: 6,
           weapons: [{name: Rocket, range: 6, power: 4}]}
steps:
  - buy rifleman
  - buy tank
  - buy jeep
  - done
  - buy damaged-tank
  - buy wounded-rocket-team
  - buy rocket-team
  - done
  - {action: roll, dice: [6, 1]}
  - second
  - {action: roll, dice: [6, 1]}
  - start c6
  - start n6
  - deploy damaged-tank at p4
  - deploy rifleman at e6
  - deploy wounded-rocket-team at o5
  - deploy tank at a8
  - deploy rocket-team at o6
  - deploy jeep at a4
  - done
  - done
  - {correction: "place 1 7.5,3.5"}
  - {correction: "place 3 8.5,7.5"}
  - {correction: "place 5 15.5,5.5"}
  - end
right:
  - '2 (move \w+ )?attack 3'
