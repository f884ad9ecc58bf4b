# The cards that any army may name. An army's own card of the same name replaces one.
rules: world-at-war

weapons:
  rifle: {range: 24", dice: D6}
  SMG: {range: 12", dice: 2xD6}
  assault rifle: {range: 18", dice: 2xD6}
  anti-tank rocket: {range: 20", dice: D10+2, traits: [Piercing/2, Slow]}
  anti-tank rifle: {range: 30", dice: D10+1, traits: [Piercing/1, Slow]}
  tank gun: {range: 48", dice: D10+2, traits: [Piercing/2, Slow]}
  long tank gun: {range: 60", dice: D10+2, traits: [Piercing/3, Slow]}
  flamethrower: {range: 8", dice: 3x(D6+2), traits: [Slow, Double Suppression]}

  # British
  Bren LMG: {range: 30", dice: 2xD6, ready: 3xD6, traits: [Double Suppression]}
  Vickers MMG: {range: 36", dice: 2x(D6+1), ready: 4x(D6+1), traits: [Double Suppression]}
  # German
  FG-42 LMG: {range: 24", dice: 2xD6, traits: [Double Suppression]}
  MG-42 LMG: {range: 30", dice: 2xD6, ready: 4xD6, traits: [Double Suppression]}
  MG-42 MMG: {range: 36", dice: 2x(D6+1), ready: 5x(D6+1), traits: [Double Suppression]}
  Flammenwerfer-41: {range: 8", dice: 3x(D6+2), traits: [Slow, Double Suppression]}
  # Soviet
  DP LMG: {range: 30", dice: 2xD6, ready: 3xD6, traits: [Double Suppression]}
  Maxim HMG: {range: 36", dice: 2x(D6+1), ready: 4x(D6+1), traits: [Double Suppression]}
  # US
  M1918 BAR: {range: 24", dice: 2xD6, traits: [Double Suppression]}
  M1919A6: {range: 36", dice: 2x(D6+1), ready: 4x(D6+1), traits: [Double Suppression]}
  M2 .50 cal HMG: {range: 42", dice: 4x(D6+1), traits: [Ready, Piercing/2, Double Suppression]}
  M2-2 flamethrower: {range: 8", dice: 3x(D6+2), traits: [Slow, Double Suppression]}

  # On vehicles
  MG: {range: 30", dice: 3xD6, facing: front, traits: [Double Suppression]}
  pintle MG: {range: 30", dice: 2xD6, traits: [Double Suppression]}
  Browning .50 cal MG: {range: 36", dice: 2x(D6+1), traits: [Double Suppression]}
  heavy flamethrower: {range: 12", dice: 4x(D6+2), facing: front, traits: [Slow, Double Suppression]}

models:
  rifleman: {size: 1, move: 5", close_combat: D6, target: 4+, save: 6+, kill: 6+, points: 16, weapons: [rifle]}
  SMG man: {like: rifleman, points: 11, weapons: [SMG]}
  officer: {like: rifleman, points: 11, weapons: [SMG]}
  rocketeer: {like: rifleman, points: 20, weapons: [anti-tank rocket, rifle]}
  flamer: {like: rifleman, points: 11, weapons: [flamethrower]}
  veteran: {like: rifleman, close_combat: 2xD6, save: 5+, points: 17}

  Bren gunner: {like: rifleman, points: 40, weapons: [Bren LMG]}
  Vickers gunner: {like: rifleman, points: 56, weapons: [Vickers MMG]}

  FG-42 gunner: {like: rifleman, points: 27, weapons: [FG-42 LMG]}
  MG-42 gunner: {like: rifleman, points: 41, weapons: [MG-42 LMG]}
  heavy MG-42 gunner: {like: rifleman, points: 60, weapons: [MG-42 MMG]}
  pioneer: {like: flamer, weapons: [Flammenwerfer-41]}
  assault rifleman: {like: rifleman, points: 15, weapons: [assault rifle]}

  DP gunner: {like: rifleman, points: 40, weapons: [DP LMG]}
  Maxim gunner: {like: rifleman, points: 56, weapons: [Maxim HMG]}
  anti-tank rifleman: {like: rifleman, points: 29, weapons: [anti-tank rifle]}

  BAR gunner: {like: rifleman, points: 27, weapons: [M1918 BAR]}
  M1919 gunner: {like: rifleman, points: 56, weapons: [M1919A6]}
  M2 gunner: {like: rifleman, points: 55, weapons: [M2 .50 cal HMG]}
  engineer: {like: flamer, weapons: [M2-2 flamethrower]}

  # A vehicle's Kill is beyond small arms and machine guns, even from the rear.
  truck: {size: 3, move: 10", close_combat: none, target: 4+, save: 6+, kill: 10+, points: 8, traits: [Armoured, Transport/8]}
  universal carrier: {size: 2, move: 9", close_combat: D10, target: 5+, save: 5+, kill: 10+, points: 60, weapons: [pintle MG], traits: [Armoured, Transport/6]}
  flame carrier: {like: universal carrier, hits: 2, points: 60, weapons: [heavy flamethrower], traits: [Armoured]}
  half-track: {size: 3, move: 8", close_combat: D10, target: 6+, save: 4+, kill: 11+, hits: 2, points: 87, weapons: [pintle MG], traits: [Armoured, Transport/6]}
  heavy half-track: {like: half-track, points: 120, weapons: [Browning .50 cal MG]}
  armoured car: {size: 2, move: 10", close_combat: D10, target: 5+, save: 4+, kill: 10+, hits: 2, points: 110, weapons: [Browning .50 cal MG], traits: [Armoured]}
  medium tank: {size: 4, move: 7", close_combat: 2xD10, target: 7+, save: 3+, kill: 12+, hits: 3, points: 135, weapons: [tank gun, MG], traits: [Armoured]}
  desant tank: {like: medium tank, points: 138, traits: [Armoured, Transport/6]}

  Cromwell: {like: medium tank, move: 9", save: 4+, points: 148}
  Panzer IV: {like: medium tank, points: 138, weapons: [long tank gun, MG]}
  T-34: {like: desant tank, move: 8", points: 142}
  Sherman: {like: medium tank, points: 142, weapons: [tank gun, MG, Browning .50 cal MG]}
