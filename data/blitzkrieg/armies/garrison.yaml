rules: blitzkrieg
name: Frontier garrison
strategy: 2
detachments:
  - {name: First rifles, hq: command squad, main: 6 line infantry, support: [4 weapon team, mortar carrier, rangers]}
  - {name: Second rifles, hq: command squad, main: 7 line infantry, support: [2 weapon team, 2 mortar carrier]}
  - {name: Militia, hq: command squad, main: 7 line infantry, support: [flame team, line infantry, mortar carrier]}
  - {name: Tank squadron, hq: command tank, main: 3 tank hunter, support: [flak tank, rangers]}
  - {name: Guards, hq: armoured command, main: 7 armoured infantry, support: weapon team}
  - {name: Air cover, main: 3 fighter-bomber}
