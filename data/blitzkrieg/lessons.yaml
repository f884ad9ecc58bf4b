version: 1
lessons:
  - name: march
    title: March on the objective
    scenario:
      rules: blitzkrieg
      points: 500
      turns: 2
      table: [120, 90]
      trench: 0
      wire: 0
      terrain: [{kind: woods, at: [90, 70], size: [20, 16], round: true}]
      armies:
        - &tanks {name: Attackers, strategy: 4, detachments: [{name: Tanks, hq: command tank, main: 3 battle tank}]}
        - &rifles {name: Defenders, strategy: 2, detachments: [{name: Rifles, hq: command squad, main: 7 line infantry}]}
      setup:
        - edge west
        - {action: "objective hold 70,30", dice: [6]}
        - marker 110,82
        - hide D1 M1
        - pass
        - enter A1 0,30
        - {correction: "place A1.1 12,30"}
        - {action: reveal M1, dice: [1]}
        - second
        - hold D1
    script:
      - say: >-
          You are Blue, the Attacker, and must take the star. A detachment gets its orders just before it moves. On the March it
          goes three times as far, but cannot shoot. Press March, below the table.
        answer: order A1 march
        otherwise: Press March first.
      - say: Now click the star, and Confirm.
        answer: move A1 70,30
        right: [move .*]
        near: [70, 30]
        within: 14
        otherwise: Move into the ring round the star.
        dice: [1]
    closing: >-
      A Take & Hold is worth 2 victory points to the side with the nearest unit in its ring. The line above the table always says
      who would win if the battle ended now.

  - name: shoot
    title: Fire, and Blast markers
    scenario:
      rules: blitzkrieg
      points: 500
      turns: 2
      table: [120, 90]
      trench: 0
      wire: 0
      armies: [*tanks, *rifles]
      setup:
        - edge west
        - {action: "objective hold 75,45", dice: [6]}
        - marker 75,45
        - hide D1 M1
        - pass
        - enter A1 0,45
        - {correction: "place A1.1 34,45"}
        - {action: reveal M1, dice: [1]}
        - second
        - hold D1
    script:
      - say: On Overwatch a detachment hardly moves, and rolls its misses again. Your guns outrange the rifles, so press Overwatch.
        answer: order A1 overwatch
        otherwise: Press Overwatch.
      - say: Press Hold, to stay where you are.
        answer: hold A1
        otherwise: Press Hold.
        dice: [1]
      - say: Your Firepower becomes dice, and each that reaches a unit's Armour destroys it. Click the rifles to see the losses to expect, and Confirm.
        answer: shoot A1 D1
        right: [shoot A1 D1.*]
        otherwise: Shoot at the rifles.
        dice: [4, 1, 2, 5, 1, 2, 3, 1, 1]
    closing: >-
      Heavy fire also leaves Blast markers. Each costs the detachment 1 Firepower and may stop it moving. Those that it cannot
      shed cost the army Morale, and at 0 it loses.

  - name: assault
    title: Storm the position
    scenario:
      rules: blitzkrieg
      points: 500
      turns: 2
      table: [120, 90]
      trench: 0
      wire: 0
      terrain: [{kind: ruins, at: [71, 45], size: [16, 18]}]
      armies:
        - {name: Attackers, strategy: 4, detachments: [{name: Guards, hq: armoured command, main: 5 armoured infantry}]}
        - *rifles
      setup:
        - edge west
        - {action: "objective hold 70,45", dice: [6]}
        - marker 70,45
        - hide D1 M1
        - pass
        - enter A1 0,45
        - {correction: "place A1.1 52,45"}
        - {action: reveal M1 march, dice: [1]}
        - second
        - hold D1
        - order A1 assault
        - {action: hold A1, dice: [1]}
        - {action: pass, dice: [1, 1]}
        - second
    script:
      - say: >-
          Infantry in ruins are hard to shoot out, but cover is no help against an assault. Your Guards have Assault orders. Click
          the rifles to charge them, and Confirm.
        answer: charge A1 D1
        right: [charge A1 D1.*]
        otherwise: Charge the rifles.
        dice: [4, 2, 1, 5, 1, 3, 1, 2]
      - {say: The rifles have lost the combat., enemy: "move D1 92,45"}
    closing: >-
      Each side rolls one die, with a bonus for the greater strength. The loser is Broken and must retreat, and any unit that is
      left within 15 cm is lost.

  - name: ambush
    title: Spring an ambush
    scenario:
      rules: blitzkrieg
      points: 500
      turns: 2
      table: [120, 90]
      trench: 0
      wire: 0
      terrain: [{kind: woods, at: [72, 45], size: [18, 22], round: true}]
      armies:
        - {name: Attackers, strategy: 2, detachments: [{name: Column, hq: command squad, main: 7 line infantry}]}
        - {name: Defenders, strategy: 4, detachments: [{name: Guns, hq: command squad, main: 4 weapon team}]}
      setup:
        - edge west
        - {action: "objective hold 75,45", dice: [6]}
        - marker 70,45
        - hide D1 M1
        - pass
        - enter A1 0,45
        - {correction: "place A1.1 14,45"}
        - {action: pass, dice: [1]}
        - pass
        - second
        - order A1 march
        - move A1 43,45
    script:
      - say: >-
          Now you are Red, the Defender. Blue cannot tell your markers from dummies, and has marched into the open. Click your
          marker, press Reveal: Overwatch, and Confirm.
        answer: reveal M1 overwatch
        right: [reveal M1 .*]
        otherwise: Reveal your marker.
        dice: [1]
    closing: >-
      Your guns will fire on a column that cannot fire back. A marker must be revealed once the enemy is within 15 cm, so as Blue,
      scout each with something cheap.

  - name: battle
    title: A short battle
    scenario:
      rules: blitzkrieg
      points: 500
      turns: 3
      table: [120, 90]
      trench: 0
      wire: 0
      terrain:
        - {kind: ruins, at: [70, 45], size: [18, 16]}
        - {kind: woods, at: [40, 20], size: [20, 16], round: true, mirrored: true}
      armies:
        - name: Advance guard
          strategy: 4
          detachments:
            - {name: Tanks, hq: command tank, main: 3 battle tank}
            - {name: Motor rifles, hq: command squad, main: [5 line infantry, 3 carrier]}
        - name: Outpost
          strategy: 2
          detachments:
            - {name: Rifles, hq: command squad, main: 7 line infantry, support: 2 weapon team}
            - {name: Outriders, hq: scout skimmer, main: 3 scout skimmer}
      setup:
        - edge west
        - {action: "objective hold 70,45", dice: [6, 1, 1]}
        - marker 70,45
        - marker 80,70
    advice: >-
      Now the dice are free. Mark where each detachment comes on, by the blue edge. Have the nearest unit to the star after turn 3.
      One marker hides the enemy.
    closing: That is the whole game. A full battle adds flyers, war engines and six turns.
