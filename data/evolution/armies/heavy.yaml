# A heavy tank, with a gun on every side, and the infantry that it shelters.
rules: evolution
name: Heavy
units:
  - {name: heavy tank, models: [heavy tank]}
  - {name: rifle squad, count: 3, models: [5 x regular, gunner]}
  - {name: rocket squad, models: [4 x regular, rocketeer]}
  - {name: MG team, models: [2 x regular, heavy gunner]}
