version: 1
about: >-
  Blue must kill two of the three men to shatter them, with its last action. Cover counts against shots, but
  not in close combat.
scenario:
  rules: evolution
  table: [48, 40]
  turns: 1
  deployment: {depth: 20, gap: 0}
  objectives: [[24, 25]]
  terrain:
    - {kind: ruin, at: [24, 23], size: [8, 4]}
  armies:
    - name: Blue
      units:
        - {name: assault squad, models: [4 x trooper]}
    - name: Red
      units:
        - {name: squad, models: [3 x regular]}
steps:
  - {action: roll, dice: [6, 1]}
  - second
  - deploy 2 at 24,21.4
  - deploy 1 at 24,19
  - hold 2
  - ready 1
  - 'move 2: 1 facing 270'
right:
  - 'charge 1 at 2'
