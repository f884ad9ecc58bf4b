rules: battle
name: Village
description: Armour meets a mixed force among houses, with a starting square on each of the four roads.
map:
  width: 20
  height: 20
  starts: [c10, r11, k3, j18]
  obstacles: [
    d4-e5, g3-h5, m4-n5, p4-q6,
    e7-f8, h7-i8, l7-m8, o8-p8,
    e13-f13, h13-i14, l13-m14, o13-p14,
    d15-e17, g16-h17, m16-n18, p16-q17,
    j10-k11,
  ]
armies: [armoured, combined-arms]
