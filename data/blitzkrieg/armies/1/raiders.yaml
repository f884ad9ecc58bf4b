rules: blitzkrieg
name: Raiding force
strategy: 4
detachments:
  - {name: Jump company, hq: jump leader, main: 7 jump infantry}
  - {name: Outriders, hq: scout skimmer, main: 5 scout skimmer}
  - {name: Shock infantry, hq: armoured command, main: [5 armoured infantry, 3 carrier]}
  - {name: Hunter squadron, hq: command tank, main: 3 battle tank, support: [tank hunter, flak tank]}
  - {name: Motor rifles, hq: command squad, main: [5 line infantry, 3 carrier], support: mortar carrier}
  - {name: Air support, main: 2 fighter-bomber}
