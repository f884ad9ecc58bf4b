version: 1
about: >
  It is the last turn, and Blue must disable the half-track. The rifleman can hardly do it on foot, but alone in the tank
  he can fire its cannon.
scenario:
  rules: battle
  rounds: 1
  map: {width: 16, height: 12, starts: [c6, n6]}
  armies:
    - name: Blue
      money: 390
      units:
        - {name: Tank, type: vehicle, cost: 350, hp: 45, defence: 11, speed: 5, sight: 6, seats: 2,
           weapons: [{name: Cannon, range: 7, power: 5}, {name: Shell, range: 6, power: 2, blast: true}]}
        - {name: Rifleman, type: infantry, cost: 40, hp: 12, defence: 7, speed: 4, sight: 6,
           weapons: [{name: Rifle, range: 5, power: 1}]}
    - name: Red
      money: 460
      units:
        - {name: Damaged half-track, type: vehicle, cost: 140, hp: 11, defence: 9, speed: 6, sight: 6, seats: 4,
           weapons: [{name: Machine Gun, range: 6, power: 2}]}
        - {name: Half-track, type: vehicle, cost: 140, hp: 30, defence: 9, speed: 6, sight: 6, seats: 4,
           weapons: [{name: Machine Gun, range: 6, power: 2}]}
        - {name: Rifleman, type: infantry, cost: 40, hp: 12, defence: 7, speed: 4, sight: 6,
           weapons: [{name: Rifle, range: 5, power: 1}]}
steps:
  - buy tank
  - buy rifleman
  - done
  - buy damaged-half-track
  - buy half-track
  - buy half-track
  - buy rifleman
  - done
  - {action: roll, dice: [6, 1]}
  - second
  - {action: roll, dice: [6, 1]}
  - start c6
  - start n6
  - deploy damaged-half-track at p4
  - deploy tank at e6
  - deploy half-track at n5
  - deploy rifleman at d6
  - deploy half-track at n6
  - done
  - deploy rifleman at p7
  - done
  - {correction: "place 1 9.5,5.5"}
  - end
right:
  - '4 enter 2'
