rules: world-at-war
name: Fallschirmjäger
initiative: 4
units:
  - {name: command squad, command: true, models: [officer, 2 x veteran, rocketeer]}
  - {name: jäger squad, count: 3, models: [6 x veteran, FG-42 gunner]}
  - {name: anti-tank team, models: [3 x veteran, 2 x rocketeer]}
  - {name: MG team, models: [3 x veteran, heavy MG-42 gunner]}
