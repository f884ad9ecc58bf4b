# A thousand points a side. The terrain and the armies are drawn for each game.
rules: blitzkrieg
points: 1000
random_terrain: [woods, woods, ruins, ruins, building, hill, hill, marsh]
armies:
  - pool: [spearhead, raiders, battering-ram]
  - pool: [garrison, fire-brigade]
