# Crack Union foot behind a screen of skirmishers.
rules: acw
name: zouaves
allegiance: union
units:
  - {type: veteran, size: regiment, zouaves: true}
  - {type: veteran, size: company, zouaves: true}
  - {type: militia, size: brigade}
  - {type: militia, size: regiment}
  - {type: militia, size: company, skirmish: true, count: 2}
  - {type: cannon}
  - {type: officer}
