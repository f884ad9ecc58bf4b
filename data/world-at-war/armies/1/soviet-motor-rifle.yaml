rules: world-at-war
name: Soviet Motor Rifle
initiative: 2
mounted: true
units:
  - {name: command squad, command: true, models: [officer, 2 x rifleman, anti-tank rifleman]}
  - {name: rifle squad, count: 3, models: [5 x rifleman, DP gunner]}
  - {name: half-track, models: [half-track]}
  - {name: truck, count: 4, models: [truck]}
  - {name: anti-tank team, models: [2 x rifleman, anti-tank rifleman]}
