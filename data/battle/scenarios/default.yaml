rules: battle
name: Meeting engagement
description: Obstacles, starting squares and both price lists are drawn for each game.
rounds: 12
map:
  width: 20
  height: 20
  scatter: 14
armies:
  pool: [combined-arms, armoured, air-cavalry, militia]
