version: 1
about: >
  Blue is far ahead, but if the jet downs the damaged helicopter with Blue's only troop aboard, Blue has nothing left
  that fights. The troop must get out.
scenario:
  rules: battle
  rounds: 1
  map: {width: 16, height: 12, starts: [c6, n6]}
  armies:
    - name: Blue
      money: 690
      units:
        - {name: Damaged helicopter, type: hovering, cost: 300, hp: 3, defence: 9, speed: 8, sight: 8, seats: 2,
           weapons: [{name: Rocket, range: 5, power: 4}]}
        - {name: Rifleman, type: infantry, cost: 40, hp: 12, defence: 7, speed: 4, sight: 6,
           weapons: [{name: Rifle, range: 5, power: 1}]}
        - {name: Tank, type: vehicle, cost: 350, hp: 45, defence: 11, speed: 5, sight: 6, seats: 2,
           weapons: [{name: Cannon, range: 7, power: 5}, {name: Shell, range: 6, power: 2, blast: true}]}
    - name: Red
      money: 210
      units:
        - {name: Jet, type: flyby, cost: 130, hp: 20, defence: 10, sight: 4,
           weapons: [{name: Rocket, range: 2, power: 5}]}
        - {name: Rifleman, type: infantry, cost: 40, hp: 12, defence: 7, speed: 4, sight: 6,
           weapons: [{name: Rifle, range: 5, power: 1}]}
steps:
  - buy damaged-helicopter
  - buy rifleman
  - buy tank
  - done
  - buy jet
  - buy rifleman
  - buy rifleman
  - done
  - {action: roll, dice: [6, 1]}
  - first
  - {action: roll, dice: [6, 1]}
  - start c6
  - start n6
  - deploy damaged-helicopter at d6
  - deploy jet
  - deploy rifleman in 1
  - deploy rifleman at n5
  - deploy tank at a8
  - deploy rifleman at n7
  - done
  - done
right:
  - '3 leave \w+'
