rules: acw
name: zombies
allegiance: zombie
units:
  - {type: zombie, size: brigade, count: 2}
  - {type: zombie, size: regiment, count: 4}
  - {type: zombie, size: company, count: 2}
