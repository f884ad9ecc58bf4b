version: 1
about: >-
  Any kill wins on points, and this is the last action. Rifles can barely scratch the front of the carrier,
  but the militia are in the open.
scenario:
  rules: evolution
  table: [48, 40]
  turns: 1
  deployment: {depth: 20, gap: 0}
  armies:
    - name: Blue
      units:
        - {name: squad, models: [5 x regular]}
    - name: Red
      units:
        - {name: carrier, models: [carrier]}
        - {name: war band, models: [6 x militiaman]}
steps:
  - {action: roll, dice: [6, 1]}
  - second
  - deploy 2 at 15,23
  - deploy 3 at 36,29
  - deploy 1 at 24,12
  - hold 2
  - hold 3
  - ready 1
right:
  - 'shoot 1 at 3[0-7](\.\d+)?,.*'
