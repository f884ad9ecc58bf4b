rules: battle
name: Ridge
description: A ridge with three passes divides the map. Aircraft fly over it.
map:
  width: 24
  height: 16
  starts: [c8, v9]
  obstacles: [l1-m2, l5-m7, l10-m12, l15-m16, g4-g5, r12-r13, f11-g11, r6-s6]
armies: [air-cavalry, combined-arms]
