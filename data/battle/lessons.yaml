version: 1
lessons:
  - name: attack
    title: Move and attack
    scenario:
      rules: battle
      rounds: 3
      map: {width: 14, height: 10, starts: [c5, l6], obstacles: [g8-h9]}
      armies: [militia, militia]
      setup:
        - buy rocket-team
        - done
        - buy rifleman
        - buy rifleman
        - done
        - {action: roll, dice: [6, 1]}
        - first
        - {action: roll, dice: [6, 1]}
        - start c5
        - start l6
        - deploy rocket-team at c5
        - deploy rifleman at k5
        - done
        - deploy rifleman at n8
        - done
    script:
      - say: >-
          You are Blue. Each unit may move once and attack once a turn. Your rocket reaches 6 squares, and the nearest enemy is 8
          away. Click a lit square two or three nearer, and then Confirm.
        answer: 1 move e5
        right: ["1 move [ef][3-7]"]
        otherwise: Move two or three squares towards the enemy.
      - say: Now click the rifleman. The preview gives the odds of 2D6 plus Power beating his Defence. Confirm.
        answer: 1 attack 2 with rocket
        right: [1 attack 2.*]
        otherwise: Attack the nearer rifleman.
        dice: [3, 4, 5, 4]
    closing: >-
      A hit rolls 2D6 plus Power again, for damage. Wipe the enemy out to win, or have the dearer force left after the last round.

  - name: move
    title: Strike, and step out of sight
    scenario:
      rules: battle
      rounds: 3
      map: {width: 14, height: 10, starts: [c5, l6], obstacles: [g4-g10]}
      armies: [militia, militia]
      setup:
        - buy rifleman
        - done
        - buy mg-team
        - done
        - {action: roll, dice: [6, 1]}
        - first
        - {action: roll, dice: [6, 1]}
        - start c5
        - start l6
        - deploy rifleman at f2
        - deploy mg-team at k2
        - done
        - done
    script:
      - say: A unit may attack first and move afterwards. Click the machine gun team, and Confirm.
        answer: 1 attack 2 with rifle
        right: [1 attack 2.*]
        otherwise: Attack before you move.
        dice: [5, 4, 2, 3]
      - say: >-
          Obstacles block fire. Point at the lit squares: the preview says who could attack you on each. Move to one behind the
          wall, where nobody can.
        answer: 1 move f6
        right: [1 move .*]
        shows: No enemy
        otherwise: The machine gun could still attack you there. Try further behind the wall.
    closing: The machine gun cannot reach any square from which it would see you. Check that before you end each move.

  - name: crew
    title: Crew the tank
    scenario:
      rules: battle
      rounds: 3
      map: {width: 14, height: 10, starts: [c5, l6]}
      armies: [armoured, militia]
      setup:
        - buy tank
        - buy rifleman
        - done
        - buy rifleman
        - buy rifleman
        - buy rifleman
        - done
        - {action: roll, dice: [6, 1]}
        - first
        - {action: roll, dice: [6, 1]}
        - start c5
        - start l6
        - deploy tank at e5
        - deploy rifleman at k5
        - deploy rifleman at d5
        - deploy rifleman at l6
        - done
        - deploy rifleman at l4
        - done
    script:
      - say: An empty vehicle can do nothing. Troops get in for free, at the very start of a turn. Press Enter Tank 1, below the table.
        answer: 3 enter 1
        otherwise: Have the rifleman enter the tank first.
      - say: >-
          With one troop it may move or attack, and with two it may do both. Pick the tank and press Shell, whose blast also
          strikes the next squares. Then click the nearest rifleman.
        answer: 1 attack 2 with shell
        otherwise: Fire the tank's Shell at the nearest rifleman.
        dice: [4, 4, 6, 5, 3, 4, 2, 3, 1, 2]
    closing: When you buy a force, buy two troops for each vehicle. And keep your own units apart, where the enemy has a blast.

  - name: jet
    title: Call in the jet
    scenario:
      rules: battle
      rounds: 3
      map: {width: 14, height: 10, starts: [c5, l6]}
      armies: [militia, militia]
      setup:
        - buy jet
        - buy rifleman
        - done
        - buy mg-team
        - buy grenadier
        - done
        - {action: roll, dice: [6, 1]}
        - first
        - {action: roll, dice: [6, 1]}
        - start c5
        - start l6
        - deploy jet
        - deploy mg-team at n10
        - deploy rifleman at a5
        - deploy grenadier at j2
        - done
        - done
    script:
      - say: >-
          Your jet waits off the map, and is picked already. It crosses the whole map in a straight line, and machine guns and
          rockets fire at it as it passes. Click the grenadier, who is far from the machine gun.
        answer: 1 fly a2 n2 attack 4 with rocket
        right: [1 fly .* attack 4.*]
        otherwise: Have the jet attack the grenadier.
        dice: [3, 3, 4, 5]
    closing: A jet can fly every turn, and the gold knob turns its line. But it cannot hold the field for you, so keep some troops alive.

  - name: battle
    title: A short battle
    scenario:
      rules: battle
      rounds: 5
      map: {width: 14, height: 10, starts: [c5, l6], obstacles: [f2-f3, i8-i9, g6, h5]}
      armies:
        - &list
          name: Patrol
          money: 330
          units:
            - {name: Rifleman, type: infantry, cost: 40, hp: 12, defence: 7, speed: 4, sight: 6, weapons: [{name: Rifle, range: 5, power: 1}]}
            - {name: MG team, type: infantry, cost: 70, hp: 12, defence: 7, speed: 3, sight: 6, weapons: [{name: Machine Gun, range: 6, power: 2}]}
            - {name: Rocket team, type: infantry, cost: 90, hp: 12, defence: 7, speed: 3, sight: 6, weapons: [{name: Rocket, range: 6, power: 4}]}
            - {name: Jeep, type: vehicle, cost: 90, limit: 1, hp: 20, defence: 8, speed: 8, sight: 7, seats: 3, weapons: [{name: Machine Gun, range: 6, power: 2}]}
        - *list
    advice: Now the dice are free. Buy a force with the buttons below, deploy it by your starting square, and fight five rounds.
    closing: That is the whole game. A full battle has three times the money, with tanks and aircraft.
