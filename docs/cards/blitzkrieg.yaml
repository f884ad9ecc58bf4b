# Every stock card of blitzkrieg, for 'sandtable price'. It is not meant to be played.
rules: blitzkrieg
name: All cards
detachments:
  - {name: command squad, hq: command squad, main: 9 command squad}
  - {name: line infantry, hq: line infantry, main: 9 line infantry}
  - {name: weapon team, hq: weapon team, main: 9 weapon team}
  - {name: armoured command, hq: armoured command, main: 9 armoured command}
  - {name: armoured infantry, hq: armoured infantry, main: 9 armoured infantry}
  - {name: jump leader, hq: jump leader, main: 9 jump leader}
  - {name: jump infantry, hq: jump infantry, main: 9 jump infantry}
  - {name: carrier, hq: carrier, main: 5 carrier}
  - {name: command tank, hq: command tank, main: 5 command tank}
  - {name: battle tank, hq: battle tank, main: 5 battle tank}
  - {name: tank hunter, hq: tank hunter, main: 5 tank hunter}
  - {name: flak tank, hq: flak tank, main: 5 flak tank}
  - {name: mortar carrier, hq: mortar carrier, main: 5 mortar carrier}
  - {name: scout skimmer, hq: scout skimmer, main: 5 scout skimmer}
  - {name: fighter-bomber, main: 2 fighter-bomber}
  - {name: super-heavy tank, main: super-heavy tank}
  - {name: siege walker, main: siege walker}
  - {name: general's staff, hq: general's staff, main: 6 line infantry}
  - {name: shock infantry, hq: shock infantry, main: 9 shock infantry}
  - {name: drop infantry, hq: drop infantry, main: 9 drop infantry}
  - {name: flame team, hq: flame team, main: 9 flame team}
  - {name: rangers, hq: rangers, main: 9 rangers}
  - {name: seer, hq: seer, main: 9 seer}
  - {name: lancers, hq: lancers, main: 9 lancers}
  - {name: scout walker, hq: scout walker, main: 5 scout walker}
  - {name: rocket battery, hq: rocket battery, main: 5 rocket battery}
  - {name: jammer, hq: jammer, main: 5 jammer}
  - {name: siege gun, hq: siege gun, main: 5 siege gun}
  - {name: troop lifter, main: 2 troop lifter}
  - {name: beam tank, main: beam tank}
  - {name: pulse tank, main: pulse tank}
  - {name: storm strider, main: storm strider}
