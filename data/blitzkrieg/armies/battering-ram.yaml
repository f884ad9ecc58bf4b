rules: blitzkrieg
name: Battering ram
strategy: 4
detachments:
  - {name: Siege walkers, main: 2 siege walker}
  - {name: Fire support, hq: command squad, main: 6 weapon team, support: 5 flame team}
  - {name: Tank squadron, hq: command tank, main: 3 battle tank, support: flak tank}
  - {name: Shock infantry, hq: armoured command, main: [7 armoured infantry, 2 carrier]}
  - {name: Motor rifles, hq: command squad, main: [7 line infantry, 2 carrier], support: [3 flame team, weapon team, mortar carrier]}
