rules: blitzkrieg
points: 2000
trench: 30
wire: 20
terrain:
  - {kind: river, at: [90, 60], size: [100, 6], angle: 80}
  - {kind: road, at: [60, 60], size: [100, 6]}
  - {kind: woods, at: [40, 28], size: [24, 20], round: true, mirrored: true}
  - {kind: ruins, at: [125, 40], size: [20, 18], mirrored: true}
  - {kind: hill, at: [155, 25], size: [24, 20], round: true, mirrored: true}
armies:
  - name: Shock army
    strategy: 3
    detachments:
      - {name: First tanks, hq: command tank, main: 6 battle tank}
      - {name: Second tanks, hq: command tank, main: 6 battle tank}
      - {name: First rifles, hq: general's staff, main: [5 line infantry, 4 carrier], support: 2 weapon team}
      - {name: Second rifles, hq: command squad, main: [5 line infantry, 4 carrier], support: 2 weapon team}
      - {name: Guns, hq: command squad, main: 3 siege gun}
      - {name: Heavies, main: 2 super-heavy tank}
      - {name: Strider, main: storm strider}
      - {name: Paras, hq: drop infantry, main: 8 drop infantry}
      - {name: Air, main: 3 fighter-bomber}
    units:
      - {name: battle tank, type: vehicle, points: 33, speed: 20, assault: 2, armour: 6+, weapons: [{range: 45, firepower: 3}]}
      - {name: command tank, type: vehicle, points: 45, speed: 20, assault: 2, armour: 6+, weapons: [{range: 45, firepower: 3}]}
      - {name: line infantry, type: infantry, points: 7, speed: 10, charge: 20, assault: 1, armour: 3+, weapons: [{range: 30, firepower: 1}]}
      - {name: carrier, type: vehicle, points: 15, speed: 25, assault: 1, armour: 5+, weapons: [{range: 30, firepower: 1}], transport: 2}
      - {name: weapon team, type: infantry, points: 15, speed: 10, charge: 20, assault: 1, armour: 3+, weapons: [{range: 30, firepower: 1}], abilities: [heavy weapons]}
      - {name: general's staff, type: infantry, points: 60, speed: 10, charge: 20, assault: 2, armour: 4+, weapons: [{range: 30, firepower: 1}], abilities: [supreme commander]}
      - {name: command squad, type: infantry, points: 22, speed: 10, charge: 20, assault: 1, armour: 3+, weapons: [{range: 30, firepower: 1}]}
      - {name: siege gun, type: vehicle, points: 50, speed: 10, assault: 1, armour: 5+, weapons: [{range: 45, mega_cannon: 1}]}
      - {name: super-heavy tank, type: war engine, points: 90, speed: 15, assault: 6, armour: 6+, weapons: [{range: 45, firepower: 8}], damage_capacity: 4}
      - {name: storm strider, type: war engine, points: 150, speed: 20, assault: 8, armour: 5+, weapons: [{range: 30, firepower: 5, arc: 180, faces: front left}, {range: 30, firepower: 5, arc: 180, faces: front right}], abilities: [close combat weapon], damage_capacity: 5, power_fields: 2}
      - {name: drop infantry, type: infantry, points: 13, speed: 10, charge: 20, assault: 2, armour: 4+, weapons: [{range: 30, firepower: 1}], abilities: [deep strike]}
      - {name: fighter-bomber, type: flyer, points: 50, armour: 5+, weapons: [{range: 30, firepower: 4}], intercept: 4, gunnery: 1}
  - name: Front army
    strategy: 3
    detachments:
      - {name: First line, hq: command squad, main: 9 line infantry, support: 5 weapon team}
      - {name: Second line, hq: command squad, main: 9 line infantry, support: 5 weapon team}
      - {name: Guards, hq: armoured command, main: 9 armoured infantry}
      - {name: Hunters, hq: command tank, main: 5 tank hunter}
      - {name: Tanks, hq: command tank, main: 6 battle tank, support: 2 flak tank}
      - {name: Walker, main: siege walker}
      - {name: Rockets, hq: command squad, main: 3 rocket battery}
      - {name: Air, main: 2 fighter-bomber}
    units:
      - {name: line infantry, type: infantry, points: 7, speed: 10, charge: 20, assault: 1, armour: 3+, weapons: [{range: 30, firepower: 1}]}
      - {name: weapon team, type: infantry, points: 15, speed: 10, charge: 20, assault: 1, armour: 3+, weapons: [{range: 30, firepower: 1}], abilities: [heavy weapons]}
      - {name: command squad, type: infantry, points: 22, speed: 10, charge: 20, assault: 1, armour: 3+, weapons: [{range: 30, firepower: 1}]}
      - {name: armoured infantry, type: infantry, points: 15, speed: 10, charge: 20, assault: 3, armour: 5+, weapons: [{range: 30, firepower: 1}], abilities: [rapid fire, stubborn]}
      - {name: armoured command, type: infantry, points: 30, speed: 10, charge: 20, assault: 3, armour: 5+, weapons: [{range: 30, firepower: 1}], abilities: [rapid fire, stubborn]}
      - {name: tank hunter, type: vehicle, points: 35, speed: 25, assault: 3, armour: 6+, weapons: [{range: 45, anti_tank: 2}]}
      - {name: command tank, type: vehicle, points: 45, speed: 20, assault: 2, armour: 6+, weapons: [{range: 45, firepower: 3}]}
      - {name: battle tank, type: vehicle, points: 33, speed: 20, assault: 2, armour: 6+, weapons: [{range: 45, firepower: 3}]}
      - {name: flak tank, type: vehicle, points: 25, speed: 20, armour: 5+, weapons: [{range: 45, firepower: 2}], abilities: [flak]}
      - {name: siege walker, type: war engine, points: 170, speed: 25, assault: 8, armour: 5+, weapons: [{range: 45, firepower: 8, arc: 180}, {range: 45, anti_tank: 2, arc: 90}], damage_capacity: 5, void_shields: 2}
      - {name: rocket battery, type: vehicle, points: 45, speed: 15, armour: 4+, weapons: [{range: 90, heavy_barrage: 1}], abilities: [artillery]}
      - {name: fighter-bomber, type: flyer, points: 50, armour: 5+, weapons: [{range: 30, firepower: 4}], intercept: 4, gunnery: 1}
