# The cards that any army may name. An army's own card of the same name replaces one.
rules: evolution

weapons:
  rifle: {range: 24", dice: D6}
  old rifle: {range: 20", dice: D6}
  SMG: {range: 12", dice: 2xD6}
  light MG: {range: 30", dice: 2xD6, ready: 3xD6}
  medium MG: {range: 36", dice: 2x(D6+1), ready: 4x(D6+1)}
  marksman rifle: {range: 36", dice: D6+1, traits: [Ready, Piercing/2]}
  flamethrower: {range: 8", dice: 3x(D6+2), traits: [Slow]}
  rocket: {range: 20", dice: D10+2, traits: [Piercing/2, Slow]}
  heavy MG: {range: 36", dice: 3x(D6+1)}
  MG: {range: 30", dice: 3xD6}
  hull MG: {range: 30", dice: 3xD6, facing: front}
  left MG: {range: 30", dice: 3xD6, facing: left}
  right MG: {range: 30", dice: 3xD6, facing: right}
  rear MG: {range: 30", dice: 3xD6, facing: rear}
  hull gun: {range: 48", dice: D10+2, facing: front, traits: [Piercing/2, Slow]}
  gun: {range: 48", dice: D10+2, traits: [Piercing/2, Slow]}

models:
  regular: {size: 1, move: 4", close_combat: D6, target: 4+, save: 5+, kill: 6+, points: 17, weapons: [rifle]}
  officer: {like: regular, points: 10, weapons: [SMG]}
  gunner: {like: regular, points: 39, weapons: [light MG]}
  heavy gunner: {like: regular, points: 66, weapons: [medium MG]}
  marksman: {like: regular, points: 27, weapons: [marksman rifle]}
  rocketeer: {like: regular, points: 23, weapons: [rocket, rifle]}

  trooper: {like: regular, move: 5", close_combat: 2xD6, points: 10, weapons: [SMG]}
  flamer: {like: trooper, close_combat: D6, points: 10, weapons: [flamethrower]}

  militiaman: {size: 1, move: 5", close_combat: D6, target: 4+, save: none, kill: 5+, points: 11, weapons: [old rifle]}
  militia gunner: {like: militiaman, points: 34, weapons: [light MG]}
  militia rocketeer: {like: militiaman, points: 18, weapons: [rocket, old rifle]}

  # A vehicle's Kill is beyond small arms and machine guns, even from the rear.
  light vehicle: {size: 2, move: 10", close_combat: D10, target: 5+, save: 4+, kill: 10+, hits: 2, points: 145, weapons: [heavy MG], traits: [Armoured]}
  carrier: {size: 3, move: 8", close_combat: D10, target: 6+, save: 4+, kill: 11+, hits: 2, points: 105, weapons: [MG], traits: [Armoured, Transport/6]}
  medium tank: {size: 4, move: 7", close_combat: 2xD10, target: 7+, save: 3+, kill: 12+, hits: 3, points: 145, weapons: [gun, hull MG], traits: [Armoured]}
  heavy tank: {size: 5, move: 5", close_combat: 2xD10, target: 8+, save: 3+, kill: 12+, points: 125, weapons: [hull gun, left MG, right MG, rear MG], traits: [Armoured, Hits/4, Unshakeable]}
