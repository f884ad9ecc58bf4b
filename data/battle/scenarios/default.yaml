rules: battle
name: Meeting engagement
description: Obstacles, starting squares and both price lists are drawn for each game.
rounds: 15
map:
  width: 16
  height: 16
  scatter: 10
armies:
  pool: [combined-arms, armoured, air-cavalry, militia]
