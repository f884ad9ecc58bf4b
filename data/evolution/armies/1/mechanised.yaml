rules: evolution
name: Mechanised
units:
  - {name: carrier, count: 2, models: [carrier]}
  - {name: rifle squad, count: 2, models: [5 x regular, gunner]}
  - {name: rocket squad, models: [5 x regular, rocketeer]}
  - {name: assault squad, models: [4 x trooper, flamer]}
