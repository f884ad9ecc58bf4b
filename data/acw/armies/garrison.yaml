# Union guns and steady foot, made for holding ground.
rules: acw
name: garrison
allegiance: union
units:
  - {type: veteran, size: regiment}
  - {type: line, size: regiment, count: 2}
  - {type: militia, size: company, count: 2}
  - {type: cannon, count: 2}
  - {type: officer}
