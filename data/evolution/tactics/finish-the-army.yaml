version: 1
about: >-
  The tank holds the objective and this is the last action. Killing the lone man shatters the enemy; no volley
  can destroy the tank.
scenario:
  rules: evolution
  table: [48, 40]
  turns: 1
  deployment: {depth: 20, gap: 0}
  objectives: [[35, 25]]
  armies:
    - name: Blue
      units:
        - {name: rocket squad, models: [5 x regular, rocketeer]}
    - name: Red
      units:
        - {name: tank, models: [medium tank]}
        - {name: lookout, models: [regular]}
steps:
  - {action: roll, dice: [6, 1]}
  - second
  - deploy 2 at 33,24
  - deploy 3 at 12,27
  - deploy 1 at 24,12
  - hold 2
  - hold 3
  - ready 1
right:
  - 'shoot 1 at ([0-9]|1[0-9]|2[0-3])(\.\d+)?,.*'
