rules: acw
name: confederate
allegiance: confederate
units:
  - {type: line, size: regiment, count: 2}
  - {type: veteran, size: company}
  - {type: militia, size: regiment}
  - {type: cavalry, size: regiment}
  - {type: cannon}
  - {type: officer}
