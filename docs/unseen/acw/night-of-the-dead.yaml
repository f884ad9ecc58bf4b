rules: acw
table: [48, 48]
turns: 10
sight_roll: 5
reserve_roll: 4
objectives: [{at: [24, 20], points: 200}]
terrain:
  - {kind: building, at: [24, 12], size: [5, 4]}
  - {kind: wall, at: [14, 13], size: [10, 0.5]}
  - {kind: wall, at: [34, 13], size: [10, 0.5]}
  - {kind: wood, at: [10, 30], size: [10, 9], round: true}
  - {kind: field, at: [36, 29], size: [12, 8]}
armies:
  - name: town-watch
    allegiance: union
    units:
      - {type: militia, size: regiment, count: 3, points: 60}
      - {type: line, size: regiment, count: 2, points: 75}
      - {type: cannon, name: Crank gun, range: 24, at: 12, points: 80}
      - {type: officer, points: 50}
  - name: risen
    allegiance: zombie
    units:
      - {type: zombie, size: regiment, count: 4, points: 60}
      - {type: zombie, size: company, count: 3, name: Ghouls, sp: 8, shambling: no, points: 55}
