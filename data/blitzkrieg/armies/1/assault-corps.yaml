rules: blitzkrieg
name: Assault corps
strategy: 4
detachments:
  - {name: Lead squadron, hq: command tank, main: 4 battle tank, support: flak tank}
  - {name: Hunter squadron, hq: command tank, main: 3 battle tank, support: 2 tank hunter}
  - {name: Siege walker, main: siege walker}
  - {name: Shock infantry, hq: armoured command, main: [5 armoured infantry, 3 carrier]}
  - {name: Motor rifles, hq: command squad, main: [4 line infantry, 3 carrier], support: [weapon team, 2 mortar carrier]}
  - {name: Jump company, hq: jump leader, main: 6 jump infantry}
  - {name: Scouts, hq: scout skimmer, main: 5 scout skimmer}
  - {name: Air support, main: 3 fighter-bomber}
