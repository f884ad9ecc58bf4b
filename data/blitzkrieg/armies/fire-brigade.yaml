rules: blitzkrieg
name: Fire brigade
strategy: 3
detachments:
  - {name: Pickets, hq: command squad, main: 7 line infantry, support: 3 weapon team}
  - {name: Motor rifles, hq: command squad, main: [4 line infantry, 3 carrier], support: [weapon team, mortar carrier]}
  - {name: Tank squadron, hq: command tank, main: 3 battle tank, support: flak tank}
  - {name: Guards, hq: armoured command, main: 7 armoured infantry}
  - {name: Outriders, hq: scout skimmer, main: 4 scout skimmer}
  - {name: Air cover, main: 2 fighter-bomber}
