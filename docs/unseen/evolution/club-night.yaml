rules: evolution
name: Club night
description: Two whole collections on two tables pushed together, across a canal with three bridges.
table: [108, 54]
turns: 7
objectives: [[20, 27], [54, 27], [88, 27], [38, 17], [70, 37]]
terrain:
  - {kind: water, at: [27, 27], size: [54, 3], mirrored: true}
  - {kind: road, at: [20, 27], size: [5, 50], mirrored: true}
  - {kind: road, at: [54, 27], size: [5, 50]}
  - {kind: ruin, at: [30, 20], size: [8, 5], mirrored: true}
  - {kind: wood, at: [66, 18], size: [12, 6], mirrored: true}
  - {kind: building, at: [46, 20], size: [5, 4], mirrored: true}
  - {kind: hedge, at: [92, 20], size: [16, 0.6], mirrored: true}
armies:
  - name: Battle group
    models:
      carrier: {size: 3, move: 8, close_combat: D10, target: 6+, save: 4+, kill: 11+, hits: 2, points: 65, weapons: [MG], traits: [Armoured, Transport/6]}
      gunner: {size: 1, move: 4, close_combat: D6, target: 4+, save: 5+, kill: 6+, points: 33, weapons: [light MG]}
      marksman: {size: 1, move: 4, close_combat: D6, target: 4+, save: 5+, kill: 6+, points: 28, weapons: [marksman rifle]}
      medium tank: {size: 4, move: 7, close_combat: 2xD10, target: 7+, save: 3+, kill: 12+, hits: 3, points: 140, weapons: [gun, hull MG], traits: [Armoured]}
      regular: {size: 1, move: 4, close_combat: D6, target: 4+, save: 5+, kill: 6+, points: 18, weapons: [rifle]}
      rocketeer: {size: 1, move: 4, close_combat: D6, target: 4+, save: 5+, kill: 6+, points: 43, weapons: [rocket, rifle]}
    units:
      - {name: section, count: 5, models: [5 x regular, gunner]}
      - {name: rockets, count: 2, models: [2 x rocketeer, regular]}
      - {name: snipers, models: [2 x marksman]}
      - {name: tank, count: 2, models: [medium tank]}
      - {name: carrier, count: 2, models: [carrier]}
  - name: People's army
    models:
      flamer: {size: 1, move: 5, close_combat: D6, target: 4+, save: 5+, kill: 6+, points: 30, weapons: [flamethrower]}
      heavy gunner: {size: 1, move: 4, close_combat: D6, target: 4+, save: 5+, kill: 6+, points: 53, weapons: [medium MG]}
      light vehicle: {size: 2, move: 10, close_combat: D10, target: 5+, save: 4+, kill: 10+, hits: 2, points: 60, weapons: [heavy MG], traits: [Armoured]}
      militia gunner: {size: 1, move: 5, close_combat: D6, target: 4+, save: none, kill: 5+, points: 27, weapons: [light MG]}
      militia rocketeer: {size: 1, move: 5, close_combat: D6, target: 4+, save: none, kill: 5+, points: 37, weapons: [rocket, old rifle]}
      militiaman: {size: 1, move: 5, close_combat: D6, target: 4+, save: none, kill: 5+, points: 12, weapons: [old rifle]}
      regular: {size: 1, move: 4, close_combat: D6, target: 4+, save: 5+, kill: 6+, points: 18, weapons: [rifle]}
      trooper: {size: 1, move: 5, close_combat: 2xD6, target: 4+, save: 5+, kill: 6+, points: 15, weapons: [SMG]}
    units:
      - {name: band, count: 4, models: [7 x militiaman, militia gunner, militia rocketeer]}
      - {name: stormers, count: 2, models: [4 x trooper, flamer]}
      - {name: nest, count: 2, models: [heavy gunner, regular]}
      - {name: truck, count: 3, models: [light vehicle]}
