# A quick game on a small table: five hundred points a side, and one objective.
rules: blitzkrieg
points: 500
table: [120, 90]
terrain:
  - {kind: ruins, at: [72, 45], size: [18, 16]}
  - {kind: building, at: [44, 52], size: [15, 15]}
  - {kind: woods, at: [30, 20], size: [20, 16], round: true, mirrored: true}
  - {kind: hill, at: [92, 20], size: [20, 16], round: true, mirrored: true}
armies:
  - name: Advance guard
    strategy: 4
    detachments:
      - {name: Tank troop, hq: command tank, main: 3 battle tank}
      - {name: Motor rifles, hq: command squad, main: [5 line infantry, 3 carrier], support: [weapon team, mortar carrier]}
      - {name: Scouts, hq: scout skimmer, main: 4 scout skimmer}
  - name: Outpost
    strategy: 2
    detachments:
      - {name: Rifles, hq: command squad, main: 6 line infantry, support: 5 weapon team}
      - {name: Tank troop, hq: command tank, main: 3 battle tank}
      - {name: Outriders, hq: scout skimmer, main: 4 scout skimmer}
