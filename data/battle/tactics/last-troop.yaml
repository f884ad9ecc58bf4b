version: 1
about: >
  It is the last turn. Wrecking the damaged tank still leaves Red far ahead, but the rifleman is Red's only troop, and
  without him Red loses at once.
scenario:
  rules: battle
  rounds: 1
  map: {width: 16, height: 12, starts: [c6, n6]}
  armies:
    - name: Blue
      money: 90
      units:
        - {name: Rocket team, type: infantry, cost: 90, hp: 12, defence: 7, speed: 3, sight: 6,
           weapons: [{name: Rocket, range: 6, power: 4}]}
    - name: Red
      money: 740
      units:
        - {name: Damaged tank, type: vehicle, cost: 350, hp: 6, defence: 11, speed: 5, sight: 6, seats: 2,
           weapons: [{name: Cannon, range: 7, power: 5}, {name: Shell, range: 6, power: 2, blast: true}]}
        - {name: Wounded rifleman, type: infantry, cost: 40, hp: 9, defence: 7, speed: 4, sight: 6,
           weapons: [{name: Rifle, range: 5, power: 1}]}
        - {name: Tank, type: vehicle, cost: 350, hp: 45, defence: 11, speed: 5, sight: 6, seats: 2,
           weapons: [{name: Cannon, range: 7, power: 5}, {name: Shell, range: 6, power: 2, blast: true}]}
steps:
  - buy rocket-team
  - done
  - buy damaged-tank
  - buy wounded-rifleman
  - buy tank
  - done
  - {action: roll, dice: [6, 1]}
  - second
  - {action: roll, dice: [6, 1]}
  - start c6
  - start n6
  - deploy damaged-tank at p4
  - deploy rocket-team at d6
  - deploy wounded-rifleman at p5
  - done
  - deploy tank at n6
  - done
  - {correction: "place 1 8.5,3.5"}
  - {correction: "place 2 4.5,5.5"}
  - {correction: "place 3 9.5,7.5"}
  - end
right:
  - '2 (move \w+ )?attack 3'
