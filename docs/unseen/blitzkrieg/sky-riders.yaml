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
  - name: Gun park
    strategy: 2
    detachments:
      - {name: Rockets, hq: command squad, main: 3 rocket battery, support: flak tank}
      - {name: Flak, hq: flak tank, main: 4 flak tank}
      - {name: Rifles, hq: command squad, main: [5 line infantry, 4 carrier], support: 2 weapon team}
      - {name: Pickets, hq: command squad, main: 8 line infantry, support: 3 weapon team}
      - {name: Tanks, hq: command tank, main: 4 battle tank}
