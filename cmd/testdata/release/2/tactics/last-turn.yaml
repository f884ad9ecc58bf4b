version: 1
about: >
  It is the last turn, and Blue is 60 behind. The wounded rifleman is the easier kill but costs only 40; the MG team
  costs 70.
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
      money: 150
      units:
        - {name: Wounded rifleman, type: infantry, cost: 40, hp: 3, defence: 7, speed: 4, sight: 6,
           weapons: [{name: Rifle, range: 5, power: 1}]}
        - {name: Wounded MG team, type: infantry, cost: 70, hp: 9, defence: 7, speed: 3, sight: 6,
           weapons: [{name: Machine Gun, range: 6, power: 2}]}
        - {name: Rifleman, type: infantry, cost: 40, hp: 12, defence: 7, speed: 4, sight: 6,
           weapons: [{name: Rifle, range: 5, power: 1}]}
steps:
  - buy rocket-team
  - done
  - buy wounded-rifleman
  - buy wounded-mg-team
  - buy rifleman
  - done
  - {action: roll, dice: [6, 1]}
  - second
  - {action: roll, dice: [6, 1]}
  - start c6
  - start n6
  - deploy wounded-rifleman at p4
  - deploy rocket-team at d6
  - deploy wounded-mg-team at o5
  - done
  - deploy rifleman at n6
  - done
  - {correction: "place 1 8.5,3.5"}
  - {correction: "place 2 4.5,5.5"}
  - {correction: "place 3 9.5,7.5"}
  - end
right:
  - '2 (move \w+ )?attack 3'
