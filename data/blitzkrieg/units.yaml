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
