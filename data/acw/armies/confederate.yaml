# Lighter infantry and more horse, to make the most of the Rebel Yell.
rules: acw
name: confederate
allegiance: confederate
units:
  - {type: line, size: regiment, count: 2}
  - {type: veteran, size: regiment}
  - {type: militia, size: regiment}
  - {type: cavalry, size: regiment}
  - {type: cannon}
  - {type: officer}
