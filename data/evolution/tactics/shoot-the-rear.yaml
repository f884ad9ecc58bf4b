version: 1
about: >-
  Destroying either car shatters the enemy, and this is the last action. The further one shows its rear, where
  Target and Kill are 2 lower.
scenario:
  rules: evolution
  table: [48, 40]
  turns: 1
  deployment: {depth: 20, gap: 0}
  armies:
    - name: Blue
      units:
        - {name: squad, models: [5 x regular, gunner]}
    - name: Red
      units:
        - {name: near car, models: [light vehicle]}
        - {name: far car, models: [light vehicle]}
steps:
  - {action: roll, dice: [6, 1]}
  - second
  - deploy 2 at 33,23 facing 235
  - deploy 3 at 12,27 facing 125
  - deploy 1 at 24,10
  - hold 2
  - hold 3
  - ready 1
right:
  - 'shoot 1 at ([0-9]|1[0-9]|2[0-3])(\.\d+)?,.*'
