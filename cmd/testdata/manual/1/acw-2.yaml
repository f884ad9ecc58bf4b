rules: acw
name: my-brigade
allegiance: confederate
units:
  - {type: line, size: regiment, count: 3}
  - {type: veteran, size: regiment, name: Old Guard, me: 4+, points: 105}
  - {type: cannon}
  - {type: officer}
