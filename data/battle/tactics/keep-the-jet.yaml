version: 1
about: >
  It is the last turn, and Blue is ahead. The damaged jet can gain nothing by flying past two rocket teams, and its
  loss would lose the game.
scenario:
  rules: battle
  rounds: 1
  map: {width: 16, height: 12, starts: [c6, n6]}
  armies:
    - name: Blue
      money: 210
      units:
        - {name: Damaged jet, type: flyby, cost: 130, hp: 8, defence: 10, sight: 4,
           weapons: [{name: Rocket, range: 2, power: 5}]}
        - {name: Rifleman, type: infantry, cost: 40, hp: 12, defence: 7, speed: 4, sight: 6,
           weapons: [{name: Rifle, range: 5, power: 1}]}
    - name: Red
      money: 180
      units:
        - {name: Rocket team, type: infantry, cost: 90, hp: 12, defence: 7, speed: 3, sight: 6,
           weapons: [{name: Rocket, range: 6, power: 4}]}
        - {name: Wounded rocket team, type: infantry, cost: 90, hp: 4, defence: 7, speed: 3, sight: 6,
           weapons: [{name: Rocket, range: 6, power: 4}]}
steps:
  - buy damaged-jet
  - buy rifleman
  - buy rifleman
  - done
  - buy rocket-team
  - buy wounded-rocket-team
  - done
  - {action: roll, dice: [6, 1]}
  - second
  - {action: roll, dice: [6, 1]}
  - start c6
  - start n6
  - deploy rocket-team at m5
  - deploy damaged-jet
  - deploy wounded-rocket-team at m7
  - deploy rifleman at a6
  - done
  - deploy rifleman at a7
  - done
  - {correction: "place 1 11.5,4.5"}
  - {correction: "place 3 11.5,6.5"}
  - end
right:
  - '2 hold'
