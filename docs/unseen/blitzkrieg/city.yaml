rules: blitzkrieg
points: 600
table: [90, 90]
options: {starts_on: 4+, no_mans_land: 25, points_per_objective: 200}
terrain:
  - {kind: building, at: [20, 20], size: [15, 15], mirrored: true}
  - {kind: building, at: [70, 20], size: [15, 15], mirrored: true}
  - {kind: ruins, at: [45, 20], size: [16, 16], mirrored: true}
  - {kind: ruins, at: [20, 45], size: [16, 16], mirrored: true}
  - {kind: road, at: [45, 45], size: [30, 6]}
armies:
  - name: Assault troops
    strategy: 5
    detachments:
      - {name: Jumpers, hq: jump leader, main: 6 jump infantry}
      - {name: Breachers, hq: armoured command, main: 6 armoured infantry, support: 2 flame team}
      - {name: Walkers, hq: scout walker, main: 5 scout walker}
      - {name: Rangers, hq: rangers, main: 6 rangers}
    units:
      - {name: jump infantry, type: infantry, points: 15, speed: 10, assault: 2, armour: 4+, weapons: [{range: 15, firepower: 1}], abilities: [jump packs, assault]}
      - {name: jump leader, type: infantry, points: 40, speed: 10, assault: 2, armour: 4+, weapons: [{range: 15, firepower: 1}], abilities: [jump packs, hero]}
      - {name: armoured infantry, type: infantry, points: 15, speed: 10, charge: 20, assault: 3, armour: 5+, weapons: [{range: 30, firepower: 1}], abilities: [rapid fire, stubborn]}
      - {name: flame team, type: infantry, points: 14, speed: 10, charge: 20, assault: 1, armour: 3+, weapons: [{range: 15, firepower: 3}], abilities: [close support]}
      - {name: armoured command, type: infantry, points: 30, speed: 10, charge: 20, assault: 3, armour: 5+, weapons: [{range: 30, firepower: 1}], abilities: [rapid fire, stubborn]}
      - {name: scout walker, type: vehicle, points: 16, speed: 15, assault: 2, armour: 4+, weapons: [{range: 30, firepower: 2}], abilities: [walker]}
      - {name: rangers, type: infantry, points: 10, speed: 10, charge: 20, assault: 1, armour: 3+, weapons: [{range: 30, firepower: 1}], abilities: [infiltrators]}
  - name: City militia
    strategy: 1
    detachments:
      - {name: North ward, hq: command squad, main: 9 line infantry, support: 2 weapon team}
      - {name: South ward, hq: command squad, main: 9 line infantry, support: 2 weapon team}
      - {name: Zealots, hq: seer, main: 6 shock infantry}
    units:
      - {name: line infantry, type: infantry, points: 7, speed: 10, charge: 20, assault: 1, armour: 3+, weapons: [{range: 30, firepower: 1}]}
      - {name: weapon team, type: infantry, points: 15, speed: 10, charge: 20, assault: 1, armour: 3+, weapons: [{range: 30, firepower: 1}], abilities: [heavy weapons]}
      - {name: command squad, type: infantry, points: 22, speed: 10, charge: 20, assault: 1, armour: 3+, weapons: [{range: 30, firepower: 1}]}
      - {name: shock infantry, type: infantry, points: 14, speed: 10, charge: 20, assault: 3, armour: 4+, weapons: [{range: 15, firepower: 1}], abilities: [rampage]}
      - {name: seer, type: infantry, points: 35, speed: 10, charge: 20, assault: 2, armour: 4+, weapons: [{range: 30, firepower: 1}], abilities: [psychic, save]}
