version: 1
about: >-
  Only the heavy machine gun reaches the enemy, and only when Ready. A kill wins on points, so the first of
  the last two actions is Ready.
scenario:
  rules: world-at-war
  table: [48, 40]
  turns: 1
  deployment: {depth: 20, gap: 0}
  armies:
    - name: Blue
      initiative: 2
      units:
        - {name: HMG team, models: [2 x rifleman, M2 gunner]}
    - name: Red
      initiative: 2
      units:
        - {name: squad, models: [6 x rifleman]}
steps:
  - {action: roll, dice: [6, 6, 1, 1]}
  - deploy 2 at 24,37
  - deploy 1 at 24,3
  - hold 2
right:
  - 'ready 1'
