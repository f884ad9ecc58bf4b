version: 1
about: >-
  Two trucks are in range for the last action, and the enemy holds the objective. The empty one is nearer, but
  only the loaded one can shatter it: each passenger must save on a 6.
scenario:
  rules: world-at-war
  table: [48, 40]
  turns: 1
  deployment: {depth: 20, gap: 0}
  objectives: [[12, 29]]
  armies:
    - name: Blue
      initiative: 2
      units:
        - {name: squad, models: [5 x rifleman, Bren gunner]}
        - {name: guard, models: [rifleman]}
        - {name: runner, models: [rifleman]}
    - name: Red
      initiative: 2
      units:
        - {name: empty truck, models: [truck]}
        - {name: full truck, models: [truck]}
        - {name: squad, models: [6 x rifleman]}
steps:
  - {action: roll, dice: [6, 6, 1, 1]}
  - deploy 4 at 33,23
  - deploy 5 at 12,27
  - deploy 6 in 5.1
  - deploy 1 at 24,10
  - deploy 2 at 46,2
  - deploy 3 at 2,2
  - hold 4
  - hold 2
  - hold 5
  - hold 3
  - hold 6
  - ready 1
right:
  - 'shoot 1 at ([0-9]|1[0-9]|2[0-3])(\.\d+)?,.*'
