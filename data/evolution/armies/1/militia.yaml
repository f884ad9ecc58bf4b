rules: evolution
name: Militia
units:
  - {name: war band, count: 2, models: [7 x militiaman, militia gunner]}
  - {name: rocket band, count: 2, models: [7 x militiaman, militia rocketeer]}
  - {name: gun team, models: [7 x militiaman, 2 x militia gunner]}
  - {name: gun truck, models: [light vehicle]}
