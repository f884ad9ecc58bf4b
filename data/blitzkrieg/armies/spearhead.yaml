rules: blitzkrieg
name: Armoured spearhead
strategy: 4
detachments:
  - {name: Lead squadron, hq: command tank, main: 3 battle tank}
  - {name: Second squadron, hq: command tank, main: 3 tank hunter}
  - {name: Motor rifles, hq: command squad, main: [4 line infantry, 3 carrier], support: [weapon team, rangers]}
  - {name: Shock infantry, hq: armoured command, main: [6 armoured infantry, 3 carrier], support: armoured infantry}
  - {name: Scouts, hq: scout skimmer, main: 3 scout skimmer}
  - {name: Air support, main: 2 fighter-bomber}
