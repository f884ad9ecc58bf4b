version: 1
about: >-
  Passengers hold no objective. The half-track alone is outnumbered there, so the squad must use its turn to
  dismount.
scenario:
  rules: world-at-war
  table: [48, 40]
  turns: 1
  deployment: {depth: 20, gap: 0}
  objectives: [[24, 19]]
  armies:
    - name: Blue
      initiative: 2
      units:
        - {name: half-track, models: [half-track]}
        - {name: squad, models: [6 x rifleman]}
    - name: Red
      initiative: 2
      units:
        - {name: pickets, models: [2 x rifleman]}
        - {name: reserve, models: [6 x rifleman]}
steps:
  - {action: roll, dice: [6, 6, 1, 1]}
  - deploy 3 at 24,23
  - deploy 4 at 44,38
  - deploy 1 at 24,17
  - deploy 2 in 1.1
  - hold 3
  - hold 1
  - hold 4
right:
  - 'leave 2 .*'
