version: 1
about: >
  Blue is ahead, and Red has one turn left. The wounded MG team wins by stepping back beyond the rifleman's move and
  reach, not by trading shots.
scenario:
  rules: battle
  rounds: 1
  map: {width: 16, height: 12, starts: [c6, n6]}
  armies:
    - name: Blue
      money: 70
      units:
        - {name: Wounded MG team, type: infantry, cost: 70, hp: 3, defence: 7, speed: 3, sight: 6,
           weapons: [{name: Machine Gun, range: 6, power: 2}]}
    - name: Red
      money: 40
      units:
        - {name: Rifleman, type: infantry, cost: 40, hp: 12, defence: 7, speed: 4, sight: 6,
           weapons: [{name: Rifle, range: 5, power: 1}]}
steps:
  - buy wounded-mg-team
  - done
  - buy rifleman
  - done
  - {action: roll, dice: [6, 1]}
  - first
  - {action: roll, dice: [6, 1]}
  - start c6
  - start n6
  - deploy wounded-mg-team at d6
  - deploy rifleman at m6
  - done
  - done
  - {correction: "place 1 4.5,5.5"}
right:
  - '1 move [a-c]\d+'
