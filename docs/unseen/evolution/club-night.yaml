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
    units:
      - {name: section, count: 5, models: [5 x regular, gunner]}
      - {name: rockets, count: 2, models: [2 x rocketeer, regular]}
      - {name: snipers, models: [2 x marksman]}
      - {name: tank, count: 2, models: [medium tank]}
      - {name: carrier, count: 2, models: [carrier]}
  - name: People's army
    units:
      - {name: band, count: 4, models: [7 x militiaman, militia gunner, militia rocketeer]}
      - {name: stormers, count: 2, models: [4 x trooper, flamer]}
      - {name: nest, count: 2, models: [heavy gunner, regular]}
      - {name: truck, count: 3, models: [light vehicle]}
