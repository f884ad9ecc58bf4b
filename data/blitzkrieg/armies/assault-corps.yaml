# For a limit of 1,500 points.
rules: blitzkrieg
name: Assault corps
strategy: 4
detachments:
  - {name: Lead squadron, hq: command tank, main: 3 battle tank}
  - {name: Hunter squadron, hq: command tank, main: 3 battle tank, support: tank hunter}
  - {name: Siege walker, main: siege walker}
  - {name: Shock infantry, hq: armoured command, main: [7 armoured infantry, 2 carrier], support: 2 armoured infantry}
  - {name: Motor rifles, hq: command squad, main: [4 line infantry, 3 carrier], support: [4 weapon team, flame team, 2 mortar carrier]}
  - {name: Jump company, hq: jump leader, main: 6 jump infantry}
  - {name: Scouts, hq: scout skimmer, main: 5 scout skimmer}
  - {name: Air support, main: 3 fighter-bomber}
