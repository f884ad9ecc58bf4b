rules: blitzkrieg
name: Corps reserve
strategy: 3
detachments:
  - {name: First rifles, hq: command squad, main: 8 line infantry, support: 4 weapon team}
  - {name: Second rifles, hq: command squad, main: 8 line infantry, support: [3 weapon team, mortar carrier]}
  - {name: Militia, hq: command squad, main: 9 line infantry, support: 2 weapon team}
  - {name: Guards, hq: armoured command, main: 8 armoured infantry, support: 2 weapon team}
  - {name: Tank squadron, hq: command tank, main: 3 battle tank, support: [tank hunter, flak tank]}
  - {name: Motor rifles, hq: command squad, main: [4 line infantry, 3 carrier], support: [weapon team, 2 mortar carrier]}
  - {name: Heavy tanks, main: 2 super-heavy tank}
  - {name: Air cover, main: 3 fighter-bomber}
