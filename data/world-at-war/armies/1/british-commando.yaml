rules: world-at-war
name: British Commando
initiative: 5
units:
  - {name: command section, command: true, models: [officer, 2 x veteran, rocketeer]}
  - {name: commando section, count: 3, models: [5 x veteran, Bren gunner]}
  - {name: PIAT team, models: [2 x veteran, 2 x rocketeer]}
  - {name: Vickers team, models: [2 x veteran, Vickers gunner]}
  - {name: assault section, models: [3 x veteran, flamer]}
