rules: world-at-war
name: US Paratrooper
initiative: 4
units:
  - {name: command squad, command: true, models: [officer, 2 x veteran, rocketeer]}
  - {name: para squad, count: 3, models: [6 x veteran, BAR gunner]}
  - {name: bazooka team, models: [2 x veteran, 2 x rocketeer]}
  - {name: MG team, models: [3 x veteran, M1919 gunner]}
