# A tank and its escort.
rules: evolution
name: Armoured
units:
  - {name: tank, models: [medium tank]}
  - {name: rifle squad, count: 2, models: [5 x regular, gunner]}
  - {name: escort squad, models: [7 x regular, gunner]}
  - {name: rocket squad, models: [5 x regular, 2 x rocketeer]}
