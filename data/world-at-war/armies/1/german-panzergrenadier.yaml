rules: world-at-war
name: German Panzergrenadier
initiative: 3
mounted: true
units:
  - {name: command squad, command: true, models: [officer, 2 x rifleman, rocketeer]}
  - {name: panzergrenadier squad, count: 2, models: [5 x rifleman, MG-42 gunner]}
  - {name: pioneer squad, models: [3 x rifleman, pioneer]}
  - {name: half-track, count: 2, models: [half-track]}
  - {name: truck, count: 2, models: [truck]}
