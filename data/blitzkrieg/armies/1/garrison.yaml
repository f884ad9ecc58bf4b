rules: blitzkrieg
name: Frontier garrison
strategy: 2
detachments:
  - {name: First rifles, hq: command squad, main: 8 line infantry, support: 4 weapon team}
  - {name: Second rifles, hq: command squad, main: 8 line infantry, support: [3 weapon team, mortar carrier]}
  - {name: Militia, hq: command squad, main: 9 line infantry, support: 2 weapon team}
  - {name: Tank squadron, hq: command tank, main: 3 battle tank, support: [tank hunter, flak tank]}
  - {name: Guards, hq: armoured command, main: 7 armoured infantry, support: weapon team}
  - {name: Heavy tank, main: super-heavy tank}
