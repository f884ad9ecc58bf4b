rules: blitzkrieg
name: Battering ram
strategy: 4
detachments:
  - {name: Siege walkers, main: 2 siege walker}
  - {name: Fire support, hq: command squad, main: 4 weapon team, support: 2 flame team}
  - {name: Tank squadron, hq: command tank, main: 3 battle tank}
  - {name: Shock infantry, hq: armoured command, main: [7 armoured infantry, 2 carrier]}
  - {name: Rifles, hq: command squad, main: 9 line infantry, support: [line infantry, 3 flame team, weapon team, mortar carrier]}
