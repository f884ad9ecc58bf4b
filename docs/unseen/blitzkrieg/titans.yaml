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
  - name: Tank hunters
    strategy: 3
    detachments:
      - {name: Hunters, hq: command tank, main: 4 tank hunter}
      - {name: Tanks, hq: command tank, main: 5 battle tank}
      - {name: Beams, main: 2 beam tank}
      - {name: Rifles, hq: command squad, main: 8 line infantry, support: 4 weapon team}
