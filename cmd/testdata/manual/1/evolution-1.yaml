rules: evolution
name: Border guard
weapons:
  autocannon: {range: 36", dice: 2x(D10+1), facing: [front, left, right], traits: [Piercing/1]}
models:
  ranger: {like: regular, move: 5", points: 20}
  patrol car: {like: light vehicle, points: 110, weapons: [autocannon]}
units:
  - {name: patrol, count: 4, models: [5 x ranger, gunner]}
  - {name: car, models: [patrol car]}
