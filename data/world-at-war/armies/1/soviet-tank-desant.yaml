rules: world-at-war
name: Soviet Tank Desant
initiative: 2
units:
  - {name: command squad, command: true, models: [officer, 2 x rifleman, anti-tank rifleman]}
  - {name: desant squad, count: 2, models: [5 x SMG man, DP gunner]}
  - {name: rifle squad, models: [6 x rifleman, DP gunner, flamer]}
  - {name: tank, models: [desant tank]}
