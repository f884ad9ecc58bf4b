rules: blitzkrieg
name: Border patrol
strategy: 3
detachments:
  - {name: Rifles, hq: command squad, main: [4 line infantry, 2 carrier], support: weapon team}
  - {name: Gun cars, hq: gun car, main: 3 gun car, reserves: yes}
  - {name: Air cover, main: 2 fighter-bomber}
units:
  - {name: gun car, type: vehicle, points: 18, speed: 30, assault: 1, armour: 4+, weapons: {range: 30, firepower: 2}}
