# Every stock card of world-at-war, for 'sandtable price'. It is not meant to be played.
# Cards that differ only in name are here once.
rules: world-at-war
name: All cards
initiative: 3
units:
  - {name: command squad, command: true, models: [4 x rifleman]}
  - {name: rifleman squad, models: [6 x rifleman]}
  - {name: SMG man squad, models: [4 x SMG man]}
  - {name: rocketeer squad, models: [7 x rocketeer]}
  - {name: flamer squad, models: [5 x flamer]}
  - {name: veteran squad, models: [6 x veteran]}
  - {name: Bren gunner squad, models: [4 x Bren gunner]}
  - {name: Vickers gunner squad, models: [7 x Vickers gunner]}
  - {name: FG-42 gunner squad, models: [5 x FG-42 gunner]}
  - {name: MG-42 gunner squad, models: [6 x MG-42 gunner]}
  - {name: heavy MG-42 gunner squad, models: [4 x heavy MG-42 gunner]}
  - {name: assault rifleman squad, models: [7 x assault rifleman]}
  - {name: anti-tank rifleman squad, models: [5 x anti-tank rifleman]}
  - {name: M2 gunner squad, models: [6 x M2 gunner]}
  - {name: truck, models: [truck]}
  - {name: universal carrier, models: [universal carrier]}
  - {name: flame carrier, models: [flame carrier]}
  - {name: half-track, models: [half-track]}
  - {name: heavy half-track, models: [heavy half-track]}
  - {name: armoured car, models: [armoured car]}
  - {name: medium tank, models: [medium tank]}
  - {name: desant tank, models: [desant tank]}
  - {name: Cromwell, models: [Cromwell]}
  - {name: Panzer IV, models: [Panzer IV]}
  - {name: T-34, models: [T-34]}
  - {name: Sherman, models: [Sherman]}
