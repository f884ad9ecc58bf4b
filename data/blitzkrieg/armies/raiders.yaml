rules: blitzkrieg
name: Raiding force
strategy: 4
detachments:
  - {name: Jump company, hq: jump leader, main: 3 jump infantry}
  - {name: Outriders, hq: scout skimmer, main: 5 scout skimmer}
  - {name: Shock infantry, hq: armoured command, main: [5 armoured infantry, 3 carrier], support: 2 weapon team}
  - {name: Hunter squadron, hq: command tank, main: 3 tank hunter}
  - {name: Rifles, hq: command squad, main: [4 line infantry, 5 weapon team], support: [2 flame team, mortar carrier]}
  - {name: Air support, main: 3 fighter-bomber}
