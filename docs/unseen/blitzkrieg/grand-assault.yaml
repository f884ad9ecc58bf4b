rules: blitzkrieg
points: 2000
trench: 30
wire: 20
terrain:
  - {kind: river, at: [90, 60], size: [100, 6], angle: 80}
  - {kind: road, at: [60, 60], size: [100, 6]}
  - {kind: woods, at: [40, 28], size: [24, 20], round: true, mirrored: true}
  - {kind: ruins, at: [125, 40], size: [20, 18], mirrored: true}
  - {kind: hill, at: [155, 25], size: [24, 20], round: true, mirrored: true}
armies:
  - name: Shock army
    strategy: 3
    detachments:
      - {name: First tanks, hq: command tank, main: 6 battle tank}
      - {name: Second tanks, hq: command tank, main: 6 battle tank}
      - {name: First rifles, hq: general's staff, main: [5 line infantry, 4 carrier], support: 2 weapon team}
      - {name: Second rifles, hq: command squad, main: [5 line infantry, 4 carrier], support: 2 weapon team}
      - {name: Guns, hq: command squad, main: 3 siege gun}
      - {name: Heavies, main: 2 super-heavy tank}
      - {name: Strider, main: storm strider}
      - {name: Paras, hq: drop infantry, main: 8 drop infantry}
      - {name: Air, main: 3 fighter-bomber}
  - name: Front army
    strategy: 3
    detachments:
      - {name: First line, hq: command squad, main: 9 line infantry, support: 5 weapon team}
      - {name: Second line, hq: command squad, main: 9 line infantry, support: 5 weapon team}
      - {name: Guards, hq: armoured command, main: 9 armoured infantry}
      - {name: Hunters, hq: command tank, main: 5 tank hunter}
      - {name: Tanks, hq: command tank, main: 6 battle tank, support: 2 flak tank}
      - {name: Walker, main: siege walker}
      - {name: Rockets, hq: command squad, main: 3 rocket battery}
      - {name: Air, main: 2 fighter-bomber}
