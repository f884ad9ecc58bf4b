version: 1
about: >-
  One enemy squad has finished its turn, and the other is about to walk on to the objective. The machine gun
  should take the actions of that one.
scenario:
  rules: world-at-war
  table: [48, 40]
  turns: 1
  deployment: {depth: 20, gap: 0}
  objectives: [[8, 16]]
  terrain:
    - {kind: wall, at: [8, 13.7], size: [4, 0.3]}
  armies:
    - name: Blue
      initiative: 2
      units:
        - {name: MG team, models: [rifleman, Vickers gunner]}
        - {name: guard, models: [rifleman]}
    - name: Red
      initiative: 2
      units:
        - {name: near squad, models: [4 x SMG man]}
        - {name: runners, models: [4 x SMG man]}
steps:
  - {action: roll, dice: [1, 1, 6, 6]}
  - deploy 1 at 24,4
  - deploy 2 at 8,13
  - deploy 3 at 33,22
  - deploy 4 at 8,27
  - hold 2
  - hold 3
  - ready 1
right:
  - 'shoot 1 at ([0-9]|1[0-9]|2[0-3])(\.\d+)?,.*'
