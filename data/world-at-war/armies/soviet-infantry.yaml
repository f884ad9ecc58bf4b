rules: world-at-war
name: Soviet Army Infantry
initiative: 1
units:
  - {name: command squad, command: true, models: [officer, 2 x rifleman, anti-tank rifleman]}
  - {name: rifle squad, count: 3, models: [6 x rifleman, DP gunner]}
  - {name: Maxim team, models: [2 x rifleman, Maxim gunner]}
  - {name: anti-tank team, models: [3 x rifleman, 2 x anti-tank rifleman]}
