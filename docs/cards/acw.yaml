# Every stock card of acw's living armies, for 'sandtable price'. It is not meant to be played.
rules: acw
name: All cards
allegiance: union
units:
  - {type: militia, size: company}
  - {type: militia, size: regiment}
  - {type: militia, size: brigade}
  - {type: line, size: company}
  - {type: line, size: regiment}
  - {type: line, size: brigade}
  - {type: veteran, size: company}
  - {type: veteran, size: regiment}
  - {type: veteran, size: brigade}
  - {type: veteran, size: company, zouaves: true}
  - {type: veteran, size: regiment, zouaves: true}
  - {type: line, size: company, skirmish: true}
  - {type: cavalry, size: troop}
  - {type: cavalry, size: regiment}
  - {type: officer}
  - {type: cannon}
