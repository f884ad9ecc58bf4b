version: 1
about: >-
  The game is won on objectives, and the enemy cannot reach the squad. Its last action should still be a shot.
scenario:
  rules: evolution
  table: [48, 40]
  turns: 1
  deployment: {depth: 20, gap: 0}
  objectives: [[4, 4]]
  armies:
    - name: Blue
      units:
        - {name: squad, models: [5 x regular]}
        - {name: guards, models: [2 x regular]}
    - name: Red
      units:
        - {name: assault squad, models: [6 x trooper]}
steps:
  - {action: roll, dice: [6, 1]}
  - second
  - deploy 3 at 24,33
  - deploy 1 at 24,12
  - deploy 2 at 4,4
  - hold 3
  - hold 2
  - ready 1
right:
  - 'shoot 1 .*'
