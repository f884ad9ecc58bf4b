rules: acw
table: [36, 36]
turns: 7
deployment: {from: corners, gap: 22}
wavers_on: 7
routs_on: 9
terrain:
  - {kind: building, at: [18, 18], size: [4, 4], angle: 45}
  - {kind: wood, at: [8, 24], size: [8, 7], round: true, mirrored: true}
  - {kind: fence, at: [17, 10], size: [8, 0.5], angle: -45, mirrored: true}
armies:
  - name: jayhawkers
    allegiance: union
    units:
      - {type: militia, size: company, count: 3, skirmish: yes, points: 40}
      - {type: line, size: company, name: Marksmen, range: 24, at: 3, ra: 4+, points: 90}
  - name: bushwhackers
    allegiance: confederate
    units:
      - {type: militia, size: company, count: 4, name: Shotguns, range: 18, piercing: 1, points: 40}
      - {type: cavalry, size: troop, points: 80}
