version: 1
about: >-
  Blue wins on the objective, unless one loss shatters it. The assault squad can move and then fire 17", so
  the scout must fall back beyond that.
scenario:
  rules: evolution
  table: [48, 40]
  turns: 1
  deployment: {depth: 20, gap: 0}
  objectives: [[24, 2]]
  armies:
    - name: Blue
      units:
        - {name: scout, models: [trooper]}
        - {name: guard, models: [trooper]}
    - name: Red
      units:
        - {name: assault squad, models: [6 x trooper]}
steps:
  - {action: roll, dice: [6, 1]}
  - first
  - deploy 1 at 24,13
  - deploy 2 at 24,1
  - deploy 3 at 24,27
  - hold 2
  - ready 1
right:
  - 'move 1 to [\d.]+,[0-7](\.\d+)? .*'
