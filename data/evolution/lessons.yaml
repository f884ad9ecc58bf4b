version: 1
lessons:
  - name: move
    title: Take the ground
    scenario:
      rules: evolution
      table: [36, 28]
      turns: 2
      deployment: {depth: 14, gap: 0}
      objectives: [[18, 13]]
      terrain: [{kind: building, at: [27, 20], size: [7, 3]}]
      armies:
        - {name: Patrol, units: [{name: squad, models: [4 x regular]}]}
        - {name: Raiders, units: [{name: picket, models: [3 x trooper]}]}
      setup: [{action: roll, dice: [6, 1]}, first, "deploy 1 at 18,4", "deploy 2 at 29,25"]
    script:
      - say: >-
          You are Blue, and battles are won by holding the stars. Your squad is picked already. Click the star, and then
          Confirm: the squad goes as far as one Move takes it.
        answer: move 1 to 18,13
        right: [move .*]
        near: [18, 8]
        within: 2
        otherwise: Move straight towards the star.
      - say: Each unit has two actions a turn. Move on, into the star's ring.
        answer: move 1 to 18,13
        right: [move .*]
        near: [18, 13]
        within: 3
        otherwise: Move into the ring round the star.
    closing: >-
      The star is yours, as you have more models in its ring. The line above the table always says who would win if the battle
      ended now.

  - name: shoot
    title: Shoot and suppress
    scenario:
      rules: evolution
      table: [36, 28]
      turns: 2
      deployment: {depth: 14, gap: 0}
      terrain: [{kind: scrub, at: [6, 21], size: [9, 7], round: true}]
      armies:
        - {name: Patrol, units: [{name: squad, models: [4 x regular, gunner]}]}
        - {name: Raiders, units: [{name: lookouts, models: [3 x trooper]}, {name: raiders, models: [5 x trooper]}]}
      setup: [{action: roll, dice: [6, 1]}, first, "deploy 1 at 18,4", "deploy 2 at 6,21", "deploy 3 at 27,21"]
    script:
      - say: >-
          Point at each enemy unit to see the odds. Those in the scrub have cover, which adds 2 to what your dice need. Click
          the raiders in the open, and Confirm.
        answer: shoot 1 at 27,21
        right: [shoot .*]
        shows: fires at raiders
        otherwise: Aim at the raiders, who are in the open.
        dice: [6, 4, 3, 2, 2, 3, 1]
    closing: >-
      A 6 reaches their Kill, and a 4 only forces a save. The raiders were given as many dice as they had men, so they are
      suppressed and lose their next action.

  - name: cover
    title: Get into cover
    scenario:
      rules: evolution
      table: [36, 28]
      turns: 2
      deployment: {depth: 14, gap: 0}
      terrain: [{kind: rough, at: [14, 8], size: [10, 5]}]
      armies:
        - {name: Patrol, units: [{name: squad, models: [4 x regular]}]}
        - {name: Raiders, units: [{name: gun team, models: [2 x regular, gunner]}]}
      setup: [{action: roll, dice: [6, 1]}, first, "deploy 1 at 15,4.5", "deploy 2 at 26,24"]
    script:
      - say: >-
          Before you confirm a move, red lines show who could fire at you there. Move your squad into the rubble. Terrain halves
          its speed, but it is close enough.
        answer: move 1 to 15,6.5
        right: [move .*]
        shows: ", in cover"
        otherwise: End with most of the squad in the rubble.
    closing: In cover, the enemy needs a 6 just to force a save, and rifles cannot kill outright.

  - name: react
    title: Fire back
    scenario:
      rules: evolution
      table: [36, 28]
      turns: 2
      deployment: {depth: 14, gap: 0}
      armies:
        - {name: Patrol, units: [{name: squad, models: [4 x regular, gunner]}]}
        - {name: Raiders, units: [{name: raiders, models: [5 x trooper]}]}
      setup: [{action: roll, dice: [6, 1]}, second, "deploy 2 at 18,20", "deploy 1 at 18,6"]
    script:
      - {say: It is Red's turn. Watch the raiders., enemy: "move 2 to 18,15"}
      - say: >-
          They have come within 10", so you may react: one free shot or move in each enemy turn. The shot is aimed for you.
          Confirm it.
        answer: shoot 1 at 18,15
        right: [shoot .*]
        otherwise: Fire back at the raiders.
        dice: [6, 6, 3, 2, 3, 2]
    closing: >-
      Suppressed, they lose the action with which they would have fired. Your own moves draw reactions too, and the preview
      says when.

  - name: armour
    title: Hit armour from behind
    scenario:
      rules: evolution
      table: [36, 28]
      turns: 2
      deployment: {depth: 14, gap: 0}
      armies:
        - {name: Patrol, units: [{name: tank hunters, models: [2 x regular, rocketeer]}]}
        - {name: Raiders, units: [{name: near car, models: [light vehicle]}, {name: far car, models: [light vehicle]}, {name: crew, models: [2 x trooper]}]}
      setup:
        - {action: roll, dice: [6, 1]}
        - first
        - deploy 1 at 18,6
        - deploy 2 at 26,17 facing 235
        - deploy 3 at 8,20 facing 125
        - deploy 4 at 33,26
    script:
      - say: Vehicles are 2 easier to hit and to kill from the rear. Point at both cars, and shoot the one that has its back to you.
        answer: shoot 1 at 8,20
        right: [shoot .*]
        shows: from the rear
        otherwise: Aim at the car whose rear you can see.
        dice: [3, 2, 7]
    closing: The rocket's 7, with its +2, would not have destroyed a car from the front. Keep your own vehicles facing the enemy.

  - name: battle
    title: A short battle
    scenario:
      rules: evolution
      table: [40, 30]
      turns: 3
      deployment: {depth: 7, gap: 16}
      objectives: [[20, 15]]
      terrain:
        - {kind: ruin, at: [20, 15], size: [8, 5]}
        - {kind: wood, at: [8, 11], size: [7, 6], round: true, mirrored: true}
        - {kind: wall, at: [29, 9], size: [7, 0.3], mirrored: true}
      armies:
        - {name: Patrol, units: [{name: squad, count: 2, models: [4 x regular, gunner]}, {name: car, models: [light vehicle]}]}
        - {name: Militia, units: [{name: militia, count: 2, models: [6 x militiaman, militia gunner]}, {name: car, models: [light vehicle]}]}
      setup:
        - {action: roll, dice: [6, 1]}
        - first
        - deploy 1 at 18,5.5
        - deploy 2 at 30,5.5
        - deploy 3 at 7,4
        - deploy 4 at 22,25
        - deploy 5 at 9,25
        - deploy 6 at 34,26
    advice: >-
      Now the dice are free. Have more models in the ruin after turn 3. With a mouse, a simple move now takes one click, and Undo
      takes it back. If you are stuck, ask for a Hint.
    closing: That is the whole game. A full battle has more units and eight turns.
