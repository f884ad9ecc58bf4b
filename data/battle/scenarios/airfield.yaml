rules: battle
name: Airfield
description: A short fight on open ground between two hangars, with the same price list on both sides.
rounds: 12
map:
  width: 18
  height: 18
  starts: [c3, p16]
  obstacles: [k4-m6, f13-h15, i9-j10, d8, o11]
armies: [militia, militia]
