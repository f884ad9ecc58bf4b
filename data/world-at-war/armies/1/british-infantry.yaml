rules: world-at-war
name: British Army Infantry
initiative: 2
units:
  - {name: command section, command: true, models: [officer, 2 x rifleman, rocketeer]}
  - {name: rifle section, count: 3, models: [5 x rifleman, Bren gunner]}
  - {name: Vickers team, models: [rifleman, Vickers gunner]}
  - {name: armoured car, models: [armoured car]}
