rules: world-at-war
name: US Army Armoured Infantry
initiative: 3
units:
  - {name: command squad, command: true, models: [officer, 2 x rifleman, rocketeer]}
  - {name: rifle squad, count: 2, models: [5 x rifleman, BAR gunner]}
  - {name: engineer squad, models: [3 x rifleman, engineer]}
  - {name: half-track, models: [half-track]}
  - {name: gun half-track, models: [heavy half-track]}
