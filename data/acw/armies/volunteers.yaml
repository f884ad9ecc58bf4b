# A core of old soldiers among raw levies, with a gun and no horse.
rules: acw
name: volunteers
allegiance: union
units:
  - {type: veteran, size: brigade}
  - {type: veteran, size: regiment}
  - {type: militia, size: brigade}
  - {type: line, size: company}
  - {type: cannon}
  - {type: officer}
