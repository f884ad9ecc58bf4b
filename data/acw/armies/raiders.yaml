# Confederate horse and skirmishers, with steady foot to hold what they take.
rules: acw
name: raiders
allegiance: confederate
units:
  - {type: cavalry, size: regiment}
  - {type: veteran, size: regiment}
  - {type: line, size: brigade}
  - {type: line, size: company, skirmish: true}
  - {type: militia, size: company, skirmish: true}
  - {type: cannon}
  - {type: officer}
