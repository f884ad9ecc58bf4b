# The standard units, which any army may field by name.
units:
  - {name: command squad, type: infantry, points: 22, speed: 10, charge: 20, assault: 1, armour: 3+, weapons: {range: 30, firepower: 1}}
  - {name: line infantry, type: infantry, points: 7, speed: 10, charge: 20, assault: 1, armour: 3+, weapons: {range: 30, firepower: 1}}
  - {name: weapon team, type: infantry, points: 15, speed: 10, charge: 20, assault: 1, armour: 3+, weapons: {range: 30, firepower: 1}, abilities: heavy weapons}
  - {name: armoured command, type: infantry, points: 30, speed: 10, charge: 20, assault: 3, armour: 5+, weapons: {range: 30, firepower: 1}, abilities: [rapid fire, stubborn]}
  - {name: armoured infantry, type: infantry, points: 15, speed: 10, charge: 20, assault: 3, armour: 5+, weapons: {range: 30, firepower: 1}, abilities: [rapid fire, stubborn]}
  - {name: jump leader, type: infantry, points: 40, speed: 10, assault: 2, armour: 4+, weapons: {range: 15, firepower: 1}, abilities: [jump packs, hero]}
  - {name: jump infantry, type: infantry, points: 15, speed: 10, assault: 2, armour: 4+, weapons: {range: 15, firepower: 1}, abilities: [jump packs, assault]}
  - {name: carrier, type: vehicle, points: 15, speed: 25, assault: 1, armour: 5+, weapons: {range: 30, firepower: 1}, transport: 2}
  - {name: command tank, type: vehicle, points: 45, speed: 20, assault: 2, armour: 6+, weapons: {range: 45, firepower: 3}}
  - {name: battle tank, type: vehicle, points: 33, speed: 20, assault: 2, armour: 6+, weapons: {range: 45, firepower: 3}}
  - {name: tank hunter, type: vehicle, points: 35, speed: 25, assault: 3, armour: 6+, weapons: {range: 45, anti_tank: 2}}
  - {name: flak tank, type: vehicle, points: 25, speed: 20, armour: 5+, weapons: {range: 45, firepower: 2}, abilities: flak}
  - {name: mortar carrier, type: vehicle, points: 20, speed: 20, armour: 5+, weapons: {range: 30, barrage: 1}, abilities: artillery}
  - {name: scout skimmer, type: vehicle, points: 20, speed: 35, assault: 1, armour: 5+, weapons: {range: 30, firepower: 2}, abilities: skimmer}
  - {name: fighter-bomber, type: flyer, points: 50, armour: 5+, weapons: {range: 30, firepower: 4}, intercept: 4, gunnery: 1}
  - {name: super-heavy tank, type: war engine, points: 90, speed: 15, assault: 6, armour: 6+, damage_capacity: 4, weapons: {range: 45, firepower: 8}}
  - name: siege walker
    type: war engine
    points: 170
    speed: 25
    assault: 8
    armour: 5+
    damage_capacity: 5
    void_shields: 2
    weapons: [{range: 45, firepower: 8, arc: 180}, {range: 45, anti_tank: 2, arc: 90}]
  - {name: general's staff, type: infantry, points: 60, speed: 10, charge: 20, assault: 2, armour: 4+, weapons: {range: 30, firepower: 1}, abilities: supreme commander}
  - {name: shock infantry, type: infantry, points: 14, speed: 10, charge: 20, assault: 3, armour: 4+, weapons: {range: 15, firepower: 1}, abilities: rampage}
  - {name: drop infantry, type: infantry, points: 13, speed: 10, charge: 20, assault: 2, armour: 4+, weapons: {range: 30, firepower: 1}, abilities: deep strike}
  - {name: flame team, type: infantry, points: 14, speed: 10, charge: 20, assault: 1, armour: 3+, weapons: {range: 15, firepower: 3}, abilities: close support}
  - {name: rangers, type: infantry, points: 10, speed: 10, charge: 20, assault: 1, armour: 3+, weapons: {range: 30, firepower: 1}, abilities: infiltrators}
  - {name: seer, type: infantry, points: 35, speed: 10, charge: 20, assault: 2, armour: 4+, weapons: {range: 30, firepower: 1}, abilities: [psychic, save]}
  - {name: lancers, type: infantry, points: 10, speed: 10, assault: 2, armour: 3+, weapons: {range: 15, firepower: 1}, abilities: cavalry}
  - {name: scout walker, type: vehicle, points: 16, speed: 15, assault: 2, armour: 4+, weapons: {range: 30, firepower: 2}, abilities: walker}
  - {name: rocket battery, type: vehicle, points: 45, speed: 15, armour: 4+, weapons: {range: 90, heavy_barrage: 1}, abilities: artillery}
  - {name: jammer, type: vehicle, points: 20, speed: 20, armour: 5+, weapons: {range: 45, disrupt: 1}, abilities: artillery}
  - {name: siege gun, type: vehicle, points: 50, speed: 10, assault: 1, armour: 5+, weapons: {range: 45, mega_cannon: 1}}
  - {name: troop lifter, type: flyer, points: 45, armour: 5+, weapons: {range: 30, firepower: 2}, intercept: 1, gunnery: 1, transport: 4}
  - {name: beam tank, type: war engine, points: 100, speed: 15, assault: 4, armour: 6+, damage_capacity: 4, weapons: {range: 60, death_ray: 1}}
  - {name: pulse tank, type: war engine, points: 100, speed: 20, assault: 4, armour: 5+, damage_capacity: 3, weapons: {range: 45, pulsar: D3+1}}
  - name: storm strider
    type: war engine
    points: 150
    speed: 20
    assault: 8
    armour: 5+
    damage_capacity: 5
    power_fields: 2
    abilities: close combat weapon
    weapons: [{range: 30, firepower: 5, arc: 180, faces: front left}, {range: 30, firepower: 5, arc: 180, faces: front right}]
