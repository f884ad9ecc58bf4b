version: 1
about: >
  It is the last turn, and Blue needs two kills. Only a shell on the middle team of the three can strike them all.
scenario:
  rules: battle
  rounds: 1
  map: {width: 16, height: 12, starts: [c6, n6]}
  armies:
    - name: Blue
      money: 430
      units:
        - {name: Tank, type: vehicle, cost: 350, hp: 45, defence: 11, speed: 5, sight: 6, seats: 2,
           weapons: [{name: Cannon, range: 7, power: 5}, {name: Shell, range: 6, power: 2, blast: true}]}
        - {name: Rifleman, type: infantry, cost: 40, hp: 12, defence: 7, speed: 4, sight: 6,
           weapons: [{name: Rifle, range: 5, power: 1}]}
    - name: Red
      money: 550
      units:
        - {name: Wounded rocket team, type: infantry, cost: 90, hp: 4, defence: 7, speed: 3, sight: 6,
           weapons: [{name: Rocket, range: 6, power: 4}]}
        - {name: Half-track, type: vehicle, cost: 140, hp: 30, defence: 9, speed: 6, sight: 6, seats: 4,
           weapons: [{name: Machine Gun, range: 6, power: 2}]}
steps:
  - buy tank
  - buy rifleman
  - buy rifleman
  - done
  - buy wounded-rocket-team
  - buy wounded-rocket-team
  - buy wounded-rocket-team
  - buy half-track
  - buy half-track
  - done
  - {action: roll, dice: [6, 1]}
  - second
  - {action: roll, dice: [6, 1]}
  - start c6
  - start n6
  - deploy wounded-rocket-team at o5
  - deploy tank at e6
  - deploy wounded-rocket-team at o6
  - deploy rifleman in 2
  - deploy wounded-rocket-team at o7
  - deploy rifleman in 2
  - deploy half-track at n5
  - done
  - deploy half-track at n7
  - done
  - {correction: "place 1 9.5,4.5"}
  - {correction: "place 3 9.5,5.5"}
  - {correction: "place 5 9.5,6.5"}
  - end
  - begin
right:
  - '2 (move \w+ )?attack 3 with shell'
