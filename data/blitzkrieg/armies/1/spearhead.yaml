rules: blitzkrieg
name: Armoured spearhead
strategy: 4
detachments:
  - {name: Lead squadron, hq: command tank, main: 4 battle tank, support: flak tank}
  - {name: Second squadron, hq: command tank, main: 3 battle tank, support: tank hunter}
  - {name: Motor rifles, hq: command squad, main: [4 line infantry, 3 carrier], support: weapon team}
  - {name: Shock infantry, hq: armoured command, main: [5 armoured infantry, 3 carrier]}
  - {name: Scouts, hq: scout skimmer, main: 4 scout skimmer}
  - {name: Air support, main: 2 fighter-bomber}
