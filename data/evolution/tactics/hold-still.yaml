version: 1
about: >-
  Blue holds the objective and has the last action. Anything but holding provokes a reaction, and one loss
  shatters it.
scenario:
  rules: evolution
  table: [48, 40]
  turns: 1
  deployment: {depth: 20, gap: 0}
  objectives: [[24, 15]]
  armies:
    - name: Blue
      units:
        - {name: team, models: [2 x regular]}
    - name: Red
      units:
        - {name: assault squad, models: [8 x trooper]}
steps:
  - {action: roll, dice: [6, 1]}
  - second
  - deploy 2 at 24,23
  - deploy 1 at 24,17
  - hold 2
right:
  - 'hold 1'
