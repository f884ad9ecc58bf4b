# The standard units, which any army may field by name.
units:
  - {name: command squad, type: infantry, points: 6, speed: 10, charge: 20, assault: 1, armour: 3+, weapons: {range: 30, firepower: 1}}
  - {name: line infantry, type: infantry, points: 6, speed: 10, charge: 20, assault: 1, armour: 3+, weapons: {range: 30, firepower: 1}}
  - {name: weapon team, type: infantry, points: 14, speed: 10, charge: 20, assault: 1, armour: 3+, weapons: {range: 30, firepower: 1}, abilities: heavy weapons}
  - {name: armoured command, type: infantry, points: 12, speed: 10, charge: 20, assault: 3, armour: 5+, weapons: {range: 30, firepower: 1}, abilities: [rapid fire, stubborn]}
  - {name: armoured infantry, type: infantry, points: 12, speed: 10, charge: 20, assault: 3, armour: 5+, weapons: {range: 30, firepower: 1}, abilities: [rapid fire, stubborn]}
  - {name: jump leader, type: infantry, points: 17, speed: 10, assault: 2, armour: 4+, weapons: {range: 15, firepower: 1}, abilities: [jump packs, hero]}
  - {name: jump infantry, type: infantry, points: 12, speed: 10, assault: 2, armour: 4+, weapons: {range: 15, firepower: 1}, abilities: [jump packs, assault]}
  - {name: carrier, type: vehicle, points: 15, speed: 25, assault: 1, armour: 5+, weapons: {range: 30, firepower: 1}, transport: 2}
  - {name: command tank, type: vehicle, points: 47, speed: 20, assault: 2, armour: 6+, weapons: {range: 45, firepower: 3}}
  - {name: battle tank, type: vehicle, points: 47, speed: 20, assault: 2, armour: 6+, weapons: {range: 45, firepower: 3}}
  - {name: tank hunter, type: vehicle, points: 62, speed: 25, assault: 3, armour: 6+, weapons: {range: 45, anti_tank: 2}}
  - {name: flak tank, type: vehicle, points: 36, speed: 20, armour: 5+, weapons: {range: 45, firepower: 2}, abilities: flak}
  - {name: mortar carrier, type: vehicle, points: 20, speed: 20, armour: 5+, weapons: {range: 30, barrage: 1}, abilities: artillery}
  - {name: scout skimmer, type: vehicle, points: 24, speed: 35, assault: 1, armour: 5+, weapons: {range: 30, firepower: 2}, abilities: skimmer}
  - {name: fighter-bomber, type: flyer, points: 48, armour: 5+, weapons: {range: 30, firepower: 4}, intercept: 4, gunnery: 1}
  - {name: super-heavy tank, type: war engine, points: 112, speed: 15, assault: 6, armour: 6+, damage_capacity: 4, weapons: {range: 45, firepower: 8}}
  - name: siege walker
    type: war engine
    points: 148
    speed: 25
    assault: 8
    armour: 5+
    damage_capacity: 5
    void_shields: 2
    weapons: [{range: 45, firepower: 8, arc: 180}, {range: 45, anti_tank: 2, arc: 90}]
  - {name: general's staff, type: infantry, points: 25, speed: 10, charge: 20, assault: 2, armour: 4+, weapons: {range: 30, firepower: 1}, abilities: supreme commander}
  - {name: shock infantry, type: infantry, points: 4, speed: 10, charge: 20, assault: 3, armour: 4+, weapons: {range: 15, firepower: 1}, abilities: rampage}
  - {name: drop infantry, type: infantry, points: 8, speed: 10, charge: 20, assault: 2, armour: 4+, weapons: {range: 30, firepower: 1}, abilities: deep strike}
  - {name: flame team, type: infantry, points: 5, speed: 10, charge: 20, assault: 1, armour: 3+, weapons: {range: 15, firepower: 3}, abilities: close support}
  - {name: rangers, type: infantry, points: 7, speed: 10, charge: 20, assault: 1, armour: 3+, weapons: {range: 30, firepower: 1}, abilities: infiltrators}
  - {name: seer, type: infantry, points: 14, speed: 10, charge: 20, assault: 2, armour: 4+, weapons: {range: 30, firepower: 1}, abilities: [psychic, save]}
  - {name: lancers, type: infantry, points: 5, speed: 10, assault: 2, armour: 3+, weapons: {range: 15, firepower: 1}, abilities: cavalry}
  - {name: scout walker, type: vehicle, points: 14, speed: 15, assault: 2, armour: 4+, weapons: {range: 30, firepower: 2}, abilities: walker}
  - {name: rocket battery, type: vehicle, points: 85, speed: 15, armour: 4+, weapons: {range: 90, heavy_barrage: 1}, abilities: artillery}
  - {name: jammer, type: vehicle, points: 42, speed: 20, armour: 5+, weapons: {range: 45, disrupt: 1}, abilities: artillery}
  - {name: siege gun, type: vehicle, points: 68, speed: 10, assault: 1, armour: 5+, weapons: {range: 45, mega_cannon: 1}}
  - {name: troop lifter, type: flyer, points: 24, armour: 5+, weapons: {range: 30, firepower: 2}, intercept: 1, gunnery: 1, transport: 4}
  - {name: beam tank, type: war engine, points: 88, speed: 15, assault: 4, armour: 6+, damage_capacity: 4, weapons: {range: 60, death_ray: 1}}
  - {name: pulse tank, type: war engine, points: 45, speed: 20, assault: 4, armour: 5+, damage_capacity: 3, weapons: {range: 45, pulsar: D3+1}}
  - name: storm strider
    type: war engine
    points: 105
    speed: 20
    assault: 8
    armour: 5+
    damage_capacity: 5
    power_fields: 2
    abilities: close combat weapon
    weapons: [{range: 30, firepower: 5, arc: 180, faces: front left}, {range: 30, firepower: 5, arc: 180, faces: front right}]

# What they used to cost. An army that is over its scenario's limit, but fits at these, plays at these.
former_points:
  command squad: 22
  line infantry: 7
  weapon team: 15
  armoured command: 30
  armoured infantry: 15
  jump leader: 40
  jump infantry: 15
  carrier: 15
  command tank: 45
  battle tank: 33
  tank hunter: 35
  flak tank: 25
  mortar carrier: 20
  scout skimmer: 20
  fighter-bomber: 50
  super-heavy tank: 90
  siege walker: 170
  general's staff: 60
  shock infantry: 14
  drop infantry: 13
  flame team: 14
  rangers: 10
  seer: 35
  lancers: 10
  scout walker: 16
  rocket battery: 45
  jammer: 20
  siege gun: 50
  troop lifter: 45
  beam tank: 100
  pulse tank: 100
  storm strider: 150
