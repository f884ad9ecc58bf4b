rules: world-at-war
name: Glider platoon
initiative: 3       # the modifier, from 0 to 10
mounted: false      # true demands the transports of W1
units:
  - {name: command section, command: true, models: [officer, 3 x rifleman, rocketeer]}
  - {name: section, count: 4, models: [6 x rifleman, Bren gunner]}
