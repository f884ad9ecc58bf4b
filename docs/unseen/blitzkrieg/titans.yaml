rules: blitzkrieg
points: 1100
turns: 5
options: {starts_on: 5+}
terrain:
  - {kind: hill, at: [60, 40], size: [30, 22], round: true, mirrored: true}
  - {kind: ruins, at: [90, 60], size: [24, 20]}
  - {kind: building, at: [50, 88], size: [15, 15], mirrored: true}
armies:
  - name: Legion
    strategy: 3
    detachments:
      - {name: First, main: colossus}
      - {name: Second, main: colossus}
      - {name: Hounds, main: 2 hound}
      - {name: Retainers, hq: command squad, main: [6 line infantry, 3 carrier]}
    units:
      - {name: colossus, type: war engine, points: 280, speed: 20, assault: 12, armour: 6+, damage_capacity: 8, void_shields: 4, weapons: [{range: 60, firepower: 8, arc: 180}, {range: 60, death_ray: 1, arc: 90}]}
      - {name: hound, type: war engine, points: 110, speed: 30, assault: 5, armour: 5+, damage_capacity: 3, void_shields: 1, weapons: {range: 30, firepower: 7, arc: 180}}
      - {name: line infantry, type: infantry, points: 7, speed: 10, charge: 20, assault: 1, armour: 3+, weapons: [{range: 30, firepower: 1}]}
      - {name: carrier, type: vehicle, points: 15, speed: 25, assault: 1, armour: 5+, weapons: [{range: 30, firepower: 1}], transport: 2}
      - {name: command squad, type: infantry, points: 22, speed: 10, charge: 20, assault: 1, armour: 3+, weapons: [{range: 30, firepower: 1}]}
  - name: Tank hunters
    strategy: 3
    detachments:
      - {name: Hunters, hq: command tank, main: 4 tank hunter}
      - {name: Tanks, hq: command tank, main: 5 battle tank}
      - {name: Beams, main: 2 beam tank}
      - {name: Rifles, hq: command squad, main: 8 line infantry, support: 4 weapon team}
    units:
      - {name: tank hunter, type: vehicle, points: 35, speed: 25, assault: 3, armour: 6+, weapons: [{range: 45, anti_tank: 2}]}
      - {name: command tank, type: vehicle, points: 45, speed: 20, assault: 2, armour: 6+, weapons: [{range: 45, firepower: 3}]}
      - {name: battle tank, type: vehicle, points: 33, speed: 20, assault: 2, armour: 6+, weapons: [{range: 45, firepower: 3}]}
      - {name: beam tank, type: war engine, points: 100, speed: 15, assault: 4, armour: 6+, weapons: [{range: 60, death_ray: 1}], damage_capacity: 4}
      - {name: line infantry, type: infantry, points: 7, speed: 10, charge: 20, assault: 1, armour: 3+, weapons: [{range: 30, firepower: 1}]}
      - {name: weapon team, type: infantry, points: 15, speed: 10, charge: 20, assault: 1, armour: 3+, weapons: [{range: 30, firepower: 1}], abilities: [heavy weapons]}
      - {name: command squad, type: infantry, points: 22, speed: 10, charge: 20, assault: 1, armour: 3+, weapons: [{range: 30, firepower: 1}]}
