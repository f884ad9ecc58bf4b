version: 1
lessons:
  - name: advance
    title: Advance on the objective
    scenario:
      rules: acw
      table: [40, 30]
      turns: 2
      deployment: {depth: 15, gap: 0}
      objectives: [{at: [20, 14], points: 50}]
      terrain: [{kind: building, at: [30, 20], size: [6, 3]}]
      armies:
        - {name: Union, allegiance: union, units: [{type: line, size: regiment}]}
        - {name: Rebels, allegiance: confederate, units: [{type: line, size: regiment}]}
      setup: [{action: roll, dice: [6, 1]}, first, "deploy line1 20,6", "deploy line2 34,26"]
    script:
      - say: >-
          You are Blue. Each unit takes one order a turn, and stars score at the end. Your regiment is picked already: click the
          ground just before the star, and then Confirm.
        answer: advance line1 5
        right: [advance .*, double .*]
        near: [20, 13]
        within: 3
        otherwise: Go straight ahead, into the ring round the star.
    closing: >-
      The star is yours while no enemy is in its ring. The line above the table always says who would win if the battle ended now.

  - name: volley
    title: Halt and fire
    scenario:
      rules: acw
      table: [40, 30]
      turns: 2
      deployment: {depth: 15, gap: 0}
      terrain: [{kind: fence, at: [20, 10], size: [10, 0.5]}]
      armies:
        - {name: Union, allegiance: union, units: [{type: line, size: regiment}]}
        - {name: Rebels, allegiance: confederate, units: [{type: militia, size: regiment}, {type: officer}]}
      setup: [{action: roll, dice: [6, 1]}, first, "deploy line1 20,8", "deploy militia2 20,22", "deploy officer3 2,28"]
    script:
      - say: A unit that has moved shoots at −1. The militia are in range already, so press Halt.
        answer: halt line1
        right: [end]
        otherwise: Press Halt, to shoot without a penalty.
      - say: Shooting comes after all the orders. The volley is aimed for you, with its odds. Confirm it.
        answer: shoot line1 militia2
        otherwise: Shoot at the militia.
        dice: [5, 6, 5, 2, 1, 3, 6, 2, 4, 1, 3, 2, 4, 5, 3, 6, 4, 3]
    closing: >-
      Units lose no men. They collect damage, and add it to 2D6 in a test against their Nerve. A total of 8 makes them waver, and
      10 routs them, so keep hitting the same unit.

  - name: flank
    title: Charge the flank
    scenario:
      rules: acw
      table: [40, 30]
      turns: 2
      deployment: {depth: 15, gap: 0}
      armies:
        - {name: Union, allegiance: union, units: [{type: cavalry, size: regiment}]}
        - {name: Rebels, allegiance: confederate, units: [{type: line, size: regiment, count: 2}]}
      setup: [{action: roll, dice: [6, 1]}, first, "deploy cavalry1 20,7", "deploy line2 14,18", "deploy line3 26,22 0"]
    script:
      - say: >-
          A charge goes twice the unit's Speed, and rolls twice the dice against a flank. Point at both enemies to compare the
          odds. Then click the one that is side-on to you, and Confirm.
        answer: charge cavalry1 line3
        right: [charge cavalry1 line3.*]
        otherwise: Charge the regiment that shows you its flank.
        dice: [4, 2, 5, 1, 6, 3, 4]
      - say: They are routed, and you score their points. Choose where the cavalry go now.
        answer: stay cavalry1
        right: [stay.*, pursue.*, retire.*]
        dice: [3]
    closing: Only the charger strikes in a melee. The rear is weaker still, at three times the dice.

  - name: face
    title: Guard your own flank
    scenario:
      rules: acw
      table: [40, 30]
      turns: 2
      deployment: {depth: 15, gap: 0}
      armies:
        - {name: Union, allegiance: union, units: [{type: line, size: regiment}]}
        - {name: Rebels, allegiance: confederate, units: [{type: cavalry, size: troop}]}
      setup:
        - {action: roll, dice: [6, 1]}
        - first
        - deploy line1 14,10
        - deploy cavalry2 30,22
        - {correction: "place cavalry2 31,12 180"}
    script:
      - say: >-
          Enemy horse are on your flank, out of your sight. Press Face, and click them. The preview says which side of your
          regiment they could then charge.
        answer: face line1 right 83
        right: [face .*, advance .*]
        shows: Its front is within a charge
        otherwise: Turn until the cavalry are ahead of you.
    closing: Now they must charge your front, and you can shoot at them first. Read the red lines before you confirm any order.

  - name: battle
    title: A short battle
    scenario:
      rules: acw
      table: [48, 36]
      turns: 4
      objectives: [{at: [24, 18], points: 50}]
      terrain:
        - {kind: wood, at: [8, 15], size: [8, 6], round: true, mirrored: true}
        - {kind: fence, at: [30, 13], size: [8, 0.5], mirrored: true}
      armies:
        - {name: Union, allegiance: union, units: [{type: line, size: regiment, count: 2}, {type: cavalry, size: troop}]}
        - {name: Rebels, allegiance: confederate, units: [{type: line, size: regiment}, {type: militia, size: regiment}, {type: cavalry, size: troop}]}
      setup:
        - {action: roll, dice: [6, 1]}
        - first
        - deploy line1 22,4
        - deploy line4 26,32
        - deploy line2 30,4
        - deploy militia5 18,32
        - deploy cavalry3 40,4
        - deploy cavalry6 8,32
    advice: Now the dice are free. Rout what you can, and be alone at the star after turn 4. If you are stuck, ask for a Hint.
    closing: That is the whole game. A full battle adds cannon, officers and eight turns.
