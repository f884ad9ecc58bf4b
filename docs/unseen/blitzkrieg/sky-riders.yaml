rules: blitzkrieg
points: 1000
table: [240, 120]
turns: 8
random_terrain: [hill, woods, marsh, marsh]
armies:
  - name: Wind host
    strategy: 5
    detachments:
      - {name: First wing, hq: grav tank, main: 4 grav tank}
      - {name: Second wing, hq: grav tank, main: 4 grav tank}
      - {name: Riders, hq: sky bike, main: 9 sky bike}
      - {name: Pulse, main: pulse tank}
      - {name: Bombers, main: 3 fighter-bomber}
    units:
      - {name: grav tank, type: vehicle, points: 36, speed: 30, assault: 1, armour: 5+, weapons: {range: 45, anti_tank: 1, firepower: 1}, abilities: skimmer}
      - {name: sky bike, type: vehicle, points: 15, speed: 40, assault: 3, armour: 4+, weapons: {range: 15, firepower: 1}, abilities: skimmer}
      - {name: pulse tank, type: war engine, points: 100, speed: 20, assault: 4, armour: 5+, weapons: [{range: 45, pulsar: D3+1}], damage_capacity: 3}
      - {name: fighter-bomber, type: flyer, points: 50, armour: 5+, weapons: [{range: 30, firepower: 4}], intercept: 4, gunnery: 1}
  - name: Gun park
    strategy: 2
    detachments:
      - {name: Rockets, hq: command squad, main: 3 rocket battery, support: flak tank}
      - {name: Flak, hq: flak tank, main: 4 flak tank}
      - {name: Rifles, hq: command squad, main: [5 line infantry, 4 carrier], support: 2 weapon team}
      - {name: Pickets, hq: command squad, main: 8 line infantry, support: 3 weapon team}
      - {name: Tanks, hq: command tank, main: 4 battle tank}
    units:
      - {name: rocket battery, type: vehicle, points: 45, speed: 15, armour: 4+, weapons: [{range: 90, heavy_barrage: 1}], abilities: [artillery]}
      - {name: flak tank, type: vehicle, points: 25, speed: 20, armour: 5+, weapons: [{range: 45, firepower: 2}], abilities: [flak]}
      - {name: command squad, type: infantry, points: 22, speed: 10, charge: 20, assault: 1, armour: 3+, weapons: [{range: 30, firepower: 1}]}
      - {name: line infantry, type: infantry, points: 7, speed: 10, charge: 20, assault: 1, armour: 3+, weapons: [{range: 30, firepower: 1}]}
      - {name: carrier, type: vehicle, points: 15, speed: 25, assault: 1, armour: 5+, weapons: [{range: 30, firepower: 1}], transport: 2}
      - {name: weapon team, type: infantry, points: 15, speed: 10, charge: 20, assault: 1, armour: 3+, weapons: [{range: 30, firepower: 1}], abilities: [heavy weapons]}
      - {name: battle tank, type: vehicle, points: 33, speed: 20, assault: 2, armour: 6+, weapons: [{range: 45, firepower: 3}]}
      - {name: command tank, type: vehicle, points: 45, speed: 20, assault: 2, armour: 6+, weapons: [{range: 45, firepower: 3}]}
