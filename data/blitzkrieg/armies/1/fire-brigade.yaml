rules: blitzkrieg
name: Fire brigade
strategy: 3
detachments:
  - {name: Pickets, hq: command squad, main: 8 line infantry, support: 4 weapon team}
  - {name: Motor rifles, hq: command squad, main: [4 line infantry, 3 carrier], support: [weapon team, mortar carrier]}
  - {name: Tank squadron, hq: command tank, main: 4 battle tank, support: flak tank}
  - {name: Guards, hq: armoured command, main: 8 armoured infantry, support: weapon team}
  - {name: Outriders, hq: scout skimmer, main: 4 scout skimmer}
  - {name: Air cover, main: 2 fighter-bomber}
