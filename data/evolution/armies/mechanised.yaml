# Two carriers, to take ground first.
rules: evolution
name: Mechanised
units:
  - {name: carrier, count: 2, models: [carrier]}
  - {name: rifle squad, count: 2, models: [5 x regular, gunner]}
  - {name: rocket squad, models: [5 x regular, 2 x rocketeer]}
  - {name: assault squad, models: [7 x trooper, flamer]}
