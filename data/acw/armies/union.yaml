# Steady infantry round a brigade, with a gun and a troop of horse.
rules: acw
name: union
allegiance: union
units:
  - {type: line, size: brigade}
  - {type: line, size: regiment, count: 2}
  - {type: militia, size: regiment}
  - {type: militia, size: company}
  - {type: cavalry, size: troop}
  - {type: cannon}
  - {type: officer}
