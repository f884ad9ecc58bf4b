version: 1
about: >
  It is the last turn, and either kill takes the lead. The tank is the richer prize, but the damaged jet would hardly
  live to reach it; no gun covers the jeep.
scenario:
  rules: battle
  rounds: 1
  map: {width: 16, height: 12, starts: [c6, n6]}
  armies:
    - name: Blue
      money: 610
      units:
        - {name: Damaged jet, type: flyby, cost: 130, hp: 6, defence: 10, sight: 4,
           weapons: [{name: Rocket, range: 2, power: 5}]}
        - {name: Rifleman, type: infantry, cost: 40, hp: 12, defence: 7, speed: 4, sight: 6,
           weapons: [{name: Rifle, range: 5, power: 1}]}
        - {name: Tank, type: vehicle, cost: 350, hp: 45, defence: 11, speed: 5, sight: 6, seats: 2,
           weapons: [{name: Cannon, range: 7, power: 5}, {name: Shell, range: 6, power: 2, blast: true}]}
        - {name: Jeep, type: vehicle, cost: 90, hp: 20, defence: 8, speed: 8, sight: 7, seats: 3,
           weapons: [{name: Machine Gun, range: 6, power: 2}]}
    - name: Red
      money: 620
      units:
        - {name: Damaged tank, type: vehicle, cost: 350, hp: 6, defence: 11, speed: 5, sight: 6, seats: 2,
           weapons: [{name: Cannon, range: 7, power: 5}, {name: Shell, range: 6, power: 2, blast: true}]}
        - {name: Rocket team, type: infantry, cost: 90, hp: 12, defence: 7, speed: 3, sight: 6,
           weapons: [{name: Rocket, range: 6, power: 4}]}
        - {name: Damaged jeep, type: vehicle, cost: 90, hp: 9, defence: 8, speed: 8, sight: 7, seats: 3,
           weapons: [{name: Machine Gun, range: 6, power: 2}]}
steps:
  - buy damaged-jet
  - buy rifleman
  - buy tank
  - buy jeep
  - done
  - buy damaged-tank
  - buy rocket-team
  - buy rocket-team
  - buy damaged-jeep
  - done
  - {action: roll, dice: [6, 1]}
  - second
  - {action: roll, dice: [6, 1]}
  - start c6
  - start n6
  - deploy damaged-tank at o6
  - deploy damaged-jet
  - deploy rocket-team at n5
  - deploy rifleman at a5
  - deploy rocket-team at n7
  - deploy tank at a8
  - deploy damaged-jeep at p7
  - deploy jeep at a4
  - done
  - done
  - {correction: "place 4 0.5,11.5"}
  - {correction: "place 7 3.5,0.5"}
  - end
right:
  - '2 fly \w+ \w+ attack 7( from \w+)?'
