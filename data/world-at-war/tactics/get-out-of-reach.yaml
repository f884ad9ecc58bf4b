version: 1
about: >-
  Blue wins on the objective, unless one loss shatters it. The assault squad can move and then fire 17", so
  the scout must fall back beyond that.
scenario:
  rules: world-at-war
  table: [48, 40]
  turns: 1
  deployment: {depth: 20, gap: 0}
  objectives: [[24, 2]]
  armies:
    - name: Blue
      initiative: 2
      units:
        - {name: scout, models: [SMG man]}
        - {name: guard, models: [SMG man]}
    - name: Red
      initiative: 2
      units:
        - {name: assault squad, models: [6 x SMG man]}
        - {name: lookout, models: [rifleman]}
steps:
  - {action: roll, dice: [1, 1, 6, 6]}
  - deploy 1 at 24,13
  - deploy 2 at 24,1
  - deploy 3 at 24,27
  - deploy 4 at 46,39
  - hold 2
  - hold 4
  - ready 1
right:
  - 'move 1 to [\d.]+,[0-7](\.\d+)? .*'
