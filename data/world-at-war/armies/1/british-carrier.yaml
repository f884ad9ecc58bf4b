rules: world-at-war
name: British Army Carrier Platoon
initiative: 3
mounted: true
units:
  - {name: command section, command: true, models: [officer, 2 x rifleman, rocketeer]}
  - {name: carrier section, count: 3, models: [3 x rifleman, Bren gunner]}
  - {name: carrier, count: 4, models: [universal carrier]}
  - {name: flame carrier, models: [flame carrier]}
