rules: blitzkrieg
name: Airborne group
strategy: 4
detachments:
  - {name: Headquarters, hq: general's staff, main: [6 armoured infantry, 3 carrier], support: 2 armoured infantry}
  - {name: Storm strider, main: storm strider}
  - {name: Pulse tank, main: pulse tank}
  - {name: Drop company, hq: drop infantry, main: 9 drop infantry, support: 4 drop infantry}
  - {name: Walkers, hq: scout walker, main: 4 scout walker, drop_pods: yes}
  - {name: Lifters, main: 2 troop lifter, carries: Storm company}
  - {name: Storm company, hq: command squad, main: [5 shock infantry, 2 flame team]}
  - {name: Tank squadron, hq: command tank, main: [2 battle tank, 5 scout walker]}
