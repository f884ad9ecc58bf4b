rules: world-at-war
name: German Grenadier
initiative: 2
units:
  - {name: command squad, command: true, models: [officer, 3 x rifleman, rocketeer]}
  - {name: grenadier squad, count: 3, models: [6 x rifleman, MG-42 gunner]}
  - {name: anti-tank team, models: [3 x rifleman, 2 x rocketeer]}
  - {name: MG team, models: [2 x rifleman, heavy MG-42 gunner]}
