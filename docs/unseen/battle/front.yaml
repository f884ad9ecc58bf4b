rules: battle
name: The front
description: Two large conscript armies with tanks and howitzers, on a wide map with four starting squares.
rounds: 14
map: {width: 30, height: 20, starts: [d4, d17, aa4, aa17], obstacles: [n3-q4, n17-q18, o9-p12, i9-j11, u10-v12]}
armies:
  pool:
    - name: Division
      money: 2000
      units:
        - {name: Conscript, type: infantry, cost: 45, limit: 10, hp: 10, defence: 6, speed: 4, sight: 6, weapons: [{name: Rifle, range: 5, power: 1}]}
        - {name: Guardsman, type: infantry, cost: 100, limit: 5, hp: 15, defence: 8, speed: 4, sight: 6, weapons: [{name: Rifle, range: 5, power: 2}, {name: Rocket, range: 3, power: 5}]}
        - {name: Tank, type: vehicle, cost: 270, limit: 3, hp: 45, defence: 9, speed: 6, sight: 6, seats: 3, weapons: [{name: Gun, range: 7, power: 5}]}
        - {name: Howitzer, type: vehicle, cost: 240, limit: 2, hp: 16, defence: 6, speed: 3, sight: 10, seats: 2, weapons: [{name: Shell, range: 10, power: 3, blast: true}]}
