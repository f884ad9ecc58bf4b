rules: world-at-war
name: US Paratrooper
initiative: 4
units:
  - {name: command squad, command: true, models: [officer, 2 x veteran, rocketeer]}
  - {name: para squad, count: 3, models: [5 x veteran, BAR gunner]}
  - {name: bazooka team, models: [2 x veteran, 2 x rocketeer]}
  - {name: MG team, count: 2, models: [2 x veteran, M1919 gunner]}
