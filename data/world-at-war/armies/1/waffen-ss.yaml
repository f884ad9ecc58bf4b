rules: world-at-war
name: Waffen SS
initiative: 5
units:
  - {name: command squad, command: true, models: [officer, 2 x rifleman, rocketeer]}
  - {name: grenadier squad, count: 2, models: [6 x rifleman, MG-42 gunner]}
  - {name: assault squad, models: [5 x assault rifleman]}
  - {name: tank, models: [medium tank]}
