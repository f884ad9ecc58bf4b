version: 1
about: >-
  The tank holds the objective and this is the last action. Killing the lone man shatters the enemy; no volley
  can destroy the tank.
scenario:
  rules: world-at-war
  table: [48, 40]
  turns: 1
  deployment: {depth: 20, gap: 0}
  objectives: [[35, 25]]
  armies:
    - name: Blue
      initiative: 2
      units:
        - {name: rocket squad, models: [5 x rifleman, rocketeer]}
        - {name: guard, models: [rifleman]}
    - name: Red
      initiative: 2
      units:
        - {name: tank, models: [medium tank]}
        - {name: lookout, models: [rifleman]}
steps:
  - {action: roll, dice: [6, 6, 1, 1]}
  - deploy 3 at 33,24
  - deploy 4 at 12,27
  - deploy 1 at 24,12
  - deploy 2 at 46,2
  - hold 3
  - hold 2
  - hold 4
  - ready 1
right:
  - 'shoot 1 at ([0-9]|1[0-9]|2[0-3])(\.\d+)?,.*'
