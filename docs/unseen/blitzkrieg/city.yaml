rules: blitzkrieg
points: 600
table: [90, 90]
options: {starts_on: 4+, no_mans_land: 25, points_per_objective: 200}
terrain:
  - {kind: building, at: [20, 20], size: [15, 15], mirrored: true}
  - {kind: building, at: [70, 20], size: [15, 15], mirrored: true}
  - {kind: ruins, at: [45, 20], size: [16, 16], mirrored: true}
  - {kind: ruins, at: [20, 45], size: [16, 16], mirrored: true}
  - {kind: road, at: [45, 45], size: [30, 6]}
armies:
  - name: Assault troops
    strategy: 5
    detachments:
      - {name: Jumpers, hq: jump leader, main: 6 jump infantry}
      - {name: Breachers, hq: armoured command, main: 6 armoured infantry, support: 2 flame team}
      - {name: Walkers, hq: scout walker, main: 5 scout walker}
      - {name: Rangers, hq: rangers, main: 6 rangers}
  - name: City militia
    strategy: 1
    detachments:
      - {name: North ward, hq: command squad, main: 9 line infantry, support: 2 weapon team}
      - {name: South ward, hq: command squad, main: 9 line infantry, support: 2 weapon team}
      - {name: Zealots, hq: seer, main: 6 shock infantry}
