rules: evolution
name: Regulars
units:
  - {name: rifle squad, count: 2, models: [5 x regular, gunner]}
  - {name: rocket squad, count: 2, models: [5 x regular, rocketeer]}
  - {name: MG team, models: [2 x regular, heavy gunner]}
  - {name: scout car, models: [light vehicle]}
