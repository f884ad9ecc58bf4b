rules: world-at-war
name: British Army Infantry
initiative: 2
units:
  - {name: command section, command: true, models: [officer, 2 x rifleman, rocketeer]}
  - {name: rifle section, count: 3, models: [5 x rifleman, Bren gunner]}
  - {name: Vickers team, models: [3 x rifleman, Vickers gunner]}
  - {name: tank, models: [Cromwell]}
