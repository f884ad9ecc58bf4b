version: 1
about: >-
  Two small squads face each other in the open, and Blue has won the initiative. Whoever fires first is likely
  to shatter the other.
scenario:
  rules: world-at-war
  table: [48, 40]
  turns: 2
  deployment: {depth: 20, gap: 0}
  armies:
    - name: Blue
      initiative: 2
      units:
        - {name: squad, models: [3 x rifleman, Bren gunner]}
    - name: Red
      initiative: 2
      units:
        - {name: squad, models: [3 x rifleman, DP gunner]}
steps:
  - {action: roll, dice: [1, 1, 6, 6]}
  - deploy 1 at 24,12
  - deploy 2 at 24,28
  - hold 1
  - {action: hold 2, dice: [6, 6, 1, 1]}
right:
  - 'first'
