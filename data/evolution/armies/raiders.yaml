# Short range and close combat, under the eye of marksmen.
rules: evolution
name: Raiders
units:
  - {name: carrier, models: [carrier]}
  - {name: assault squad, count: 2, models: [5 x trooper, flamer]}
  - {name: storm squad, models: [6 x trooper]}
  - {name: command team, models: [officer, 2 x regular, rocketeer]}
  - {name: marksman team, models: [regular, 2 x marksman]}
