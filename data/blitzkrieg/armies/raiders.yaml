rules: blitzkrieg
name: Raiding force
strategy: 4
detachments:
  - {name: Jump company, hq: jump leader, main: 4 jump infantry}
  - {name: Outriders, hq: scout skimmer, main: 5 scout skimmer}
  - {name: Shock infantry, hq: armoured command, main: [6 armoured infantry, 3 carrier]}
  - {name: Hunter squadron, hq: command tank, main: 3 tank hunter}
  - {name: Rifles, hq: command squad, main: [4 line infantry, 3 weapon team], support: [2 flame team, 2 mortar carrier]}
  - {name: Air support, main: 3 fighter-bomber}
