version: 1
about: >-
  Blue holds the objective with two men. The three runners need both their actions to outnumber them, so the
  last shot must suppress those, and not the richer target.
scenario:
  rules: evolution
  table: [48, 40]
  turns: 1
  deployment: {depth: 20, gap: 0}
  objectives: [[8, 14]]
  terrain:
    - {kind: wall, at: [8, 11.2], size: [5, 0.3]}
  armies:
    - name: Blue
      units:
        - {name: squad, models: [5 x regular, gunner]}
        - {name: guards, models: [2 x regular]}
    - name: Red
      units:
        - {name: runners, models: [3 x trooper]}
        - {name: gun team, models: [4 x militiaman, 2 x militia gunner]}
steps:
  - {action: roll, dice: [6, 1]}
  - first
  - deploy 1 at 24,8
  - deploy 2 at 8,10.5
  - deploy 3 at 8,27
  - deploy 4 at 44,24
  - hold 2
  - ready 1
right:
  - 'shoot 1 at ([0-9]|1[0-9]|2[0-3])(\.\d+)?,.*'
