rules: world-at-war
name: US Army Infantry
initiative: 2
units:
  - {name: command squad, command: true, models: [officer, 2 x rifleman, rocketeer]}
  - {name: rifle squad, count: 3, models: [6 x rifleman, BAR gunner, rocketeer]}
  - {name: MG team, models: [2 x rifleman, M1919 gunner]}
  - {name: HMG team, models: [2 x rifleman, M2 gunner]}
