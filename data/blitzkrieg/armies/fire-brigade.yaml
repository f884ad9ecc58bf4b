rules: blitzkrieg
name: Fire brigade
strategy: 3
detachments:
  - {name: Pickets, hq: command squad, main: 8 line infantry, support: 2 weapon team}
  - {name: Motor rifles, hq: command squad, main: [4 line infantry, 3 carrier], support: [weapon team, 2 mortar carrier]}
  - {name: Tank squadron, hq: command tank, main: 3 tank hunter}
  - {name: Guards, hq: armoured command, main: 6 armoured infantry, support: 2 flame team}
  - {name: Outriders, hq: scout skimmer, main: 6 scout skimmer}
  - {name: Air cover, main: 3 fighter-bomber}
