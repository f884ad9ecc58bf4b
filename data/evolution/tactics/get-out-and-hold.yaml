version: 1
about: >-
  Passengers hold no objective. The carrier alone is outnumbered there, so the squad must use its turn to
  dismount.
scenario:
  rules: evolution
  table: [48, 40]
  turns: 1
  deployment: {depth: 20, gap: 0}
  objectives: [[24, 19]]
  armies:
    - name: Blue
      units:
        - {name: carrier, models: [carrier]}
        - {name: squad, models: [6 x regular]}
    - name: Red
      units:
        - {name: pickets, models: [2 x militiaman]}
        - {name: reserve, models: [6 x militiaman]}
steps:
  - {action: roll, dice: [6, 1]}
  - second
  - deploy 3 at 24,23
  - deploy 4 at 44,38
  - deploy 1 at 24,17
  - deploy 2 in 1.1
  - hold 3
  - hold 4
  - hold 1
right:
  - 'leave 2 .*'
