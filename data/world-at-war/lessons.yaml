version: 1
lessons:
  - name: move
    title: Take turns, unit by unit
    scenario:
      rules: world-at-war
      table: [36, 28]
      turns: 2
      deployment: {depth: 14, gap: 0}
      objectives: [[18, 14]]
      terrain: [{kind: building, at: [27, 20], size: [8, 3]}]
      armies:
        - {name: Patrol, initiative: 2, units: [{name: section, count: 2, models: [4 x rifleman]}]}
        - {name: Raiders, initiative: 2, units: [{name: picket, count: 2, models: [3 x SMG man]}]}
      setup: [{action: roll, dice: [1, 1, 6, 6]}, "deploy 1 at 18,3.5", "deploy 2 at 7,3.5", "deploy 3 at 30,25", "deploy 4 at 5,26"]
    script:
      - say: >-
          You are Blue, and battles are won by holding the stars. Section 1 is picked already. Click the star, and then Confirm:
          it goes as far as one Move takes it.
        answer: move 1 to 18,14
        right: [move 1.*]
        near: [18, 8.5]
        within: 2
        otherwise: Move section 1 straight towards the star.
      - say: Each unit has two actions. Move on, into the star's ring.
        answer: move 1 to 18,14
        right: [move 1.*]
        near: [18, 14]
        within: 3
        otherwise: Move into the ring round the star.
      - {say: Now one enemy unit acts., enemy: "move 3 to 34,25"}
      - {say: Now one enemy unit acts., enemy: hold 3}
    closing: >-
      The star is yours, as you have more models in its ring. The sides take turns like this, a unit each, until all have acted.

  - name: shoot
    title: Shoot at men in the open
    scenario:
      rules: world-at-war
      table: [36, 28]
      turns: 2
      deployment: {depth: 14, gap: 0}
      terrain: [{kind: scrub, at: [6, 21], size: [9, 7], round: true}]
      armies:
        - {name: Patrol, initiative: 2, units: [{name: section, models: [6 x rifleman]}]}
        - {name: Raiders, initiative: 2, units: [{name: lookouts, models: [3 x SMG man]}, {name: raiders, models: [5 x SMG man]}]}
      setup: [{action: roll, dice: [1, 1, 6, 6]}, "deploy 1 at 18,4", "deploy 2 at 6,21", "deploy 3 at 27,21"]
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

  - name: pin
    title: Pin them with a machine gun
    scenario:
      rules: world-at-war
      table: [36, 28]
      turns: 2
      deployment: {depth: 14, gap: 0}
      terrain: [{kind: hedge, at: [18, 5.3], size: [9, 0.5]}]
      armies:
        - {name: Patrol, initiative: 2, units: [{name: gun team, models: [Vickers gunner, rifleman]}]}
        - {name: Raiders, initiative: 2, units: [{name: grenadiers, models: [7 x SMG man]}]}
      setup: [{action: roll, dice: [1, 1, 6, 6]}, "deploy 1 at 18,4.2", "deploy 2 at 20,22"]
    script:
      - say: The Vickers rolls two dice, or four once it is set up. Press Ready, below the table.
        answer: ready 1
        otherwise: Press Ready first.
      - say: Now shoot at the grenadiers. Each die of a machine gun counts as two towards suppression.
        answer: shoot 1 at 20,22
        right: [shoot .*]
        shows: fires at grenadiers
        otherwise: Aim at the grenadiers.
        dice: [2, 3, 2, 5, 2, 6]
    closing: Two men have pinned seven, who lose both their actions. The gun stays Ready until it moves.

  - name: react
    title: Fire back
    scenario:
      rules: world-at-war
      table: [36, 28]
      turns: 2
      deployment: {depth: 14, gap: 0}
      armies:
        - {name: Patrol, initiative: 2, units: [{name: section, models: [4 x rifleman, Bren gunner]}]}
        - {name: Raiders, initiative: 2, units: [{name: raiders, models: [5 x SMG man]}]}
      setup: [{action: roll, dice: [6, 6, 1, 1]}, "deploy 2 at 18,20", "deploy 1 at 18,6"]
    script:
      - {say: Red acts first. Watch the raiders., enemy: "move 2 to 18,15"}
      - say: >-
          They have come within 10", so you may react: one free shot or move each turn. The shot is aimed for you. Confirm it.
        answer: shoot 1 at 18,15
        right: [shoot .*]
        otherwise: Fire back at the raiders.
        dice: [6, 3, 3, 2, 3, 2]
    closing: >-
      Suppressed, they lose the action with which they would have fired. Your own moves draw reactions too, and the preview
      says when.

  - name: command
    title: Two units in a row
    scenario:
      rules: world-at-war
      table: [36, 28]
      turns: 2
      deployment: {depth: 14, gap: 0}
      objectives: [[27, 13]]
      armies:
        - name: Patrol
          initiative: 2
          units: [{name: headquarters, command: true, models: [officer, 2 x rifleman]}, {name: section, models: [4 x rifleman]}]
        - {name: Raiders, initiative: 2, units: [{name: picket, count: 2, models: [3 x SMG man]}]}
      setup: [{action: roll, dice: [1, 1, 6, 6]}, "deploy 1 at 10,4", "deploy 2 at 27,7", "deploy 3 at 26,26", "deploy 4 at 8,26"]
    script:
      - say: While your officer lives, his unit is marked Command. Once a turn he lets two units act in a row. Press Command.
        answer: command
        otherwise: Press Command first.
      - say: The headquarters can stay where it is. Press Hold, and Confirm if you are asked.
        answer: hold 1
        otherwise: Have the headquarters hold.
      - say: It is still your move. Take the star with the section, before Red can.
        answer: move 2 to 27,13
        right: [move 2.*]
        near: [27, 13]
        within: 3
        otherwise: Move the section into the ring round the star.
    closing: Use Command to suppress an enemy and then close on it, before it can answer. Losing the officer also costs you initiative.

  - name: battle
    title: A short battle
    scenario:
      rules: world-at-war
      table: [40, 30]
      turns: 3
      deployment: {depth: 7, gap: 16}
      objectives: [[20, 15]]
      terrain:
        - {kind: ruin, at: [20, 15], size: [8, 5]}
        - {kind: wood, at: [8, 11], size: [7, 6], round: true, mirrored: true}
        - {kind: hedge, at: [29, 9], size: [8, 0.5], mirrored: true}
      armies:
        - name: British patrol
          initiative: 2
          units: [{name: section, count: 2, models: [4 x rifleman, Bren gunner]}, {name: headquarters, command: true, models: [officer, 2 x rifleman]}]
        - name: German patrol
          initiative: 2
          units: [{name: squad, count: 2, models: [4 x rifleman, FG-42 gunner]}, {name: headquarters, command: true, models: [officer, rifleman]}]
      setup:
        - {action: roll, dice: [1, 1, 6, 6]}
        - deploy 1 at 18,5.5
        - deploy 2 at 30,5.5
        - deploy 3 at 7,4
        - deploy 4 at 22,25
        - deploy 5 at 10,25
        - deploy 6 at 34,26
    advice: >-
      Now the dice are free. Have more models in the ruin after turn 3. With a mouse, a simple move now takes one click, and Undo
      takes it back. If you are stuck, ask for a Hint.
    closing: That is the whole game. A full battle has more units, vehicles and eight turns.
