version: 1
about: >
  Blue is ahead, and Red has one turn left. The wounded team has fired and missed. It cannot outrun the machine gun,
  but close behind the wall it is out of sight of every square that the gun can reach.
scenario:
  rules: battle
  rounds: 1
  map: {width: 16, height: 12, starts: [c6, n6], obstacles: [h3-h12]}
  armies:
    - name: Blue
      money: 90
      units:
        - {name: Wounded rocket team, type: infantry, cost: 90, hp: 3, defence: 7, speed: 3, sight: 6,
           weapons: [{name: Rocket, range: 6, power: 4}]}
    - name: Red
      money: 70
      units:
        - {name: MG team, type: infantry, cost: 70, hp: 12, defence: 7, speed: 3, sight: 6,
           weapons: [{name: Machine Gun, range: 6, power: 2}]}
steps:
  - buy wounded-rocket-team
  - done
  - buy mg-team
  - done
  - {action: roll, dice: [6, 1]}
  - first
  - {action: roll, dice: [6, 1]}
  - start c6
  - start n6
  - deploy wounded-rocket-team at b5
  - deploy mg-team at o5
  - done
  - done
  - {correction: "place 1 6.5,1.5"}
  - {correction: "place 2 10.5,1.5"}
  - {action: 1 attack 2, dice: [1, 1]}
right:
  - '1 move g5'
