version: 1
about: >
  It is the last turn, and Blue must disable the rocket team, whose free attack would probably down the damaged jet.
  The transport plane can stand one hit, and should fly first to use that attack up.
scenario:
  rules: battle
  rounds: 1
  map: {width: 16, height: 12, starts: [c6, n6]}
  armies:
    - name: Blue
      money: 230
      units:
        - {name: Damaged jet, type: flyby, cost: 130, hp: 4, defence: 10, sight: 4,
           weapons: [{name: Rocket, range: 2, power: 5}]}
        - {name: Transport plane, type: flyby, cost: 60, hp: 25, defence: 9, sight: 4, seats: 4}
        - {name: Rifleman, type: infantry, cost: 40, hp: 12, defence: 7, speed: 4, sight: 6,
           weapons: [{name: Rifle, range: 5, power: 1}]}
    - name: Red
      money: 280
      units:
        - {name: Wounded rocket team, type: infantry, cost: 90, hp: 4, defence: 7, speed: 3, sight: 6,
           weapons: [{name: Rocket, range: 6, power: 4}]}
        - {name: Half-track, type: vehicle, cost: 190, hp: 30, defence: 9, speed: 6, sight: 6, seats: 4,
           weapons: [{name: Machine Gun, range: 6, power: 2}]}
steps:
  - buy damaged-jet
  - buy transport-plane
  - buy rifleman
  - done
  - buy wounded-rocket-team
  - buy half-track
  - done
  - {action: roll, dice: [6, 1]}
  - second
  - {action: roll, dice: [6, 1]}
  - start c6
  - start n6
  - deploy wounded-rocket-team at n6
  - deploy damaged-jet
  - deploy half-track at p8
  - deploy transport-plane
  - done
  - deploy rifleman at a6
  - done
  - end
right:
  - '4 fly \w+ \w+'
