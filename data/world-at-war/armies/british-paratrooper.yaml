rules: world-at-war
name: British Paratrooper
initiative: 4
units:
  - {name: command section, command: true, models: [officer, 2 x veteran, rocketeer]}
  - {name: para section, count: 3, models: [6 x veteran, Bren gunner]}
  - {name: PIAT team, models: [2 x veteran, 2 x rocketeer]}
  - {name: Vickers team, models: [2 x veteran, Vickers gunner]}
