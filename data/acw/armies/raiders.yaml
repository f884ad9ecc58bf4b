# Confederate horse and skirmishers, with a regiment to hold what they take.
rules: acw
name: raiders
allegiance: confederate
units:
  - {type: cavalry, size: regiment}
  - {type: cavalry, size: troop}
  - {type: veteran, size: regiment}
  - {type: militia, size: regiment}
  - {type: line, size: company, skirmish: true, count: 2}
  - {type: cannon}
  - {type: officer}
