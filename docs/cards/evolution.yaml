# Every stock card of evolution, for 'sandtable price'. It is not meant to be played.
rules: evolution
name: All cards
units:
  - {name: regular squad, models: [6 x regular]}
  - {name: officer squad, models: [4 x officer]}
  - {name: gunner squad, models: [7 x gunner]}
  - {name: heavy gunner squad, models: [5 x heavy gunner]}
  - {name: marksman squad, models: [6 x marksman]}
  - {name: rocketeer squad, models: [4 x rocketeer]}
  - {name: trooper squad, models: [7 x trooper]}
  - {name: flamer squad, models: [5 x flamer]}
  - {name: militiaman squad, models: [6 x militiaman]}
  - {name: militia gunner squad, models: [4 x militia gunner]}
  - {name: militia rocketeer squad, models: [7 x militia rocketeer]}
  - {name: light vehicle, models: [light vehicle]}
  - {name: carrier, models: [carrier]}
  - {name: medium tank, models: [medium tank]}
  - {name: heavy tank, models: [heavy tank]}
