# Regulars, with copies of two stock cards at the right price, at half and at double.
rules: evolution
name: Planted
models:
  twin regular: {like: regular}
  cheap gunner: {like: gunner, points: 20}
  dear car: {like: light vehicle, points: 290}
units:
  - {name: rifle squad, models: [5 x regular, gunner]}
  - {name: twin squad, models: [5 x twin regular, cheap gunner]}
  - {name: rocket squad, models: [4 x regular, rocketeer]}
  - {name: scout car, models: [light vehicle]}
  - {name: dear car, models: [dear car]}
