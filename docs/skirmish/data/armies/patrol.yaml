rules: skirmish
name: Patrol
fighters:
  - {name: Scout, move: 9, range: 12, wounds: 2}
  - {name: Rifleman}
  - {name: Gunner, move: 4, range: 24, dice: 3}
  - {name: Rifleman}
