version: 1
about: >-
  The team is suppressed but needs only one action to take the objective. Without its leader it loses both, so
  the spare die goes on him and not on the dearer gunner.
scenario:
  rules: evolution
  table: [48, 40]
  turns: 1
  deployment: {depth: 20, gap: 0}
  objectives: [[18, 34]]
  armies:
    - name: Blue
      units:
        - {name: squad, models: [4 x regular]}
    - name: Red
      units:
        - {name: team, models: [regular, heavy gunner, regular]}
        - {name: reserve, models: [6 x militiaman]}
steps:
  - {action: roll, dice: [6, 1]}
  - first
  - deploy 1 at 24,8
  - deploy 2 at 24,27
  - deploy 3 at 44,38
  - ready 1
  - {action: "shoot 1 at 24,27", dice: [4, 4, 4, 4]}
right:
  - 'place 2\.1'
