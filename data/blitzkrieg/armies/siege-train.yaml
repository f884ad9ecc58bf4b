rules: blitzkrieg
name: Siege train
strategy: 3
detachments:
  - {name: Rocket troop, hq: command squad, main: 4 line infantry, support: 2 rocket battery}
  - {name: Siege guns, hq: command squad, main: [4 line infantry, 2 siege gun], support: jammer}
  - {name: Rangers, hq: seer, main: 5 rangers, support: 2 weapon team}
  - {name: Militia, hq: command squad, main: [6 line infantry, 2 rangers]}
  - {name: Lancers, hq: lancers, main: 5 lancers}
  - {name: Air defence, hq: flak tank, main: [flak tank, 2 battle tank]}
  - {name: Beam tank, main: beam tank, reserves: yes}
