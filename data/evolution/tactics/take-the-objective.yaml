version: 1
about: >-
  It is the last action of the game, and each side holds one objective. A move to the third wins; a shot into
  the wood seldom does.
scenario:
  rules: evolution
  table: [48, 40]
  turns: 1
  deployment: {depth: 20, gap: 0}
  objectives: [[20, 17], [4, 4], [36, 31]]
  terrain:
    - {kind: wood, at: [36, 31.6], size: [10, 4]}
  armies:
    - name: Blue
      units:
        - {name: squad, models: [3 x regular]}
        - {name: guards, models: [2 x regular]}
    - name: Red
      units:
        - {name: squad, models: [5 x regular]}
steps:
  - {action: roll, dice: [6, 1]}
  - second
  - deploy 3 at 36,30
  - deploy 1 at 24,12
  - deploy 2 at 4,4
  - hold 3
  - hold 2
  - ready 1
right:
  - 'move 1 to 2[0-2](\.\d+)?,1[78](\.\d+)? .*'
