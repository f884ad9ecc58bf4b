rules: evolution
name: Raiders
units:
  - {name: carrier, count: 2, models: [carrier]}
  - {name: assault squad, count: 2, models: [5 x trooper, flamer]}
  - {name: command squad, models: [officer, 4 x regular, rocketeer]}
  - {name: marksman squad, models: [3 x regular, 3 x marksman]}
