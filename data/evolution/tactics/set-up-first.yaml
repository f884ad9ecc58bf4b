version: 1
about: >-
  Only the marksmen reach the enemy, and only when Ready. A kill wins on points, so the first of the last two
  actions is Ready.
scenario:
  rules: evolution
  table: [48, 40]
  turns: 1
  deployment: {depth: 20, gap: 0}
  armies:
    - name: Blue
      units:
        - {name: marksman squad, models: [regular, 3 x marksman]}
    - name: Red
      units:
        - {name: war band, models: [6 x militiaman]}
steps:
  - {action: roll, dice: [6, 1]}
  - second
  - deploy 2 at 24,36
  - deploy 1 at 24,3
  - hold 2
right:
  - 'ready 1'
