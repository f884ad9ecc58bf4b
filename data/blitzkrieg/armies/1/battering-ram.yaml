rules: blitzkrieg
name: Battering ram
strategy: 4
detachments:
  - {name: Siege walker, main: siege walker}
  - {name: Heavy tanks, main: 2 super-heavy tank}
  - {name: Tank squadron, hq: command tank, main: 4 battle tank, support: flak tank}
  - {name: Shock infantry, hq: armoured command, main: [5 armoured infantry, 3 carrier]}
  - {name: Motor rifles, hq: command squad, main: [5 line infantry, 3 carrier], support: [carrier, weapon team, 2 mortar carrier]}
