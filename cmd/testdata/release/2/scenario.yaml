rules: evolution
version: 1
name: Ruined town
description: Short sight lines and five objectives on a small table, for close fighting.
table: [48, 44]
turns: 8
deployment: {depth: 12, gap: 24}
options:
  fire_zone: 6
  obscured: 1
  cover: 2
  unshakeable: false
  push_back: 2
  reaction_range: 10
  command_range: 6
  command_base: 4
  break_point: 25
  objective_range: 4
  road: 2
  command_distance: false
  alternating: false
  command_rule: false
  double_suppression: false
  strict: false
objectives: [[24, 22], [8, 18], [40, 26], [38, 15], [10, 29]]
terrain:
  - kind: building
    at: [16, 17]
    size: [5, 5]
    mirrored: true
  - kind: building
    at: [44, 19.5]
    size: [4, 3]
    mirrored: true
  - kind: ruin
    at: [30, 16]
    size: [7, 4]
    mirrored: true
  - kind: ruin
    at: [7, 12]
    size: [7, 4]
    mirrored: true
  - kind: ruin
    at: [24, 7]
    size: [8, 4]
    mirrored: true
  - kind: wall
    at: [39, 12]
    size: [7, 0.3]
    mirrored: true
  - {kind: rough, at: [24, 22], size: [5, 4], round: true}
armies:
  - name: Raiders
    weapons:
      MG: {range: 30, dice: 3xD6}
      SMG: {range: 12, dice: 2xD6}
      flamethrower: {range: 8, dice: 3x(D6+2), traits: [Slow]}
      light MG: {range: 30, dice: 2xD6, ready: 3xD6}
      marksman rifle: {range: 36, dice: D6+1, traits: [Ready, Piercing/2]}
      rifle: {range: 24, dice: D6}
      rocket: {range: 20, dice: D10+2, traits: [Piercing/2, Slow]}
    models:
      carrier:
        size: 3
        move: 8
        close_combat: D10
        target: 6+
        save: 4+
        kill: 11+
        hits: 2
        points: 105
        weapons: [MG]
        traits: [Armoured, Transport/6]
      flamer:
        size: 1
        move: 5
        close_combat: D6
        target: 4+
        save: 5+
        kill: 6+
        points: 10
        weapons: [flamethrower]
      gunner:
        size: 1
        move: 4
        close_combat: D6
        target: 4+
        save: 5+
        kill: 6+
        points: 39
        weapons: [light MG]
      marksman:
        size: 1
        move: 4
        close_combat: D6
        target: 4+
        save: 5+
        kill: 6+
        points: 27
        weapons: [marksman rifle]
      officer:
        size: 1
        move: 4
        close_combat: D6
        target: 4+
        save: 5+
        kill: 6+
        points: 10
        weapons: [SMG]
      regular:
        size: 1
        move: 4
        close_combat: D6
        target: 4+
        save: 5+
        kill: 6+
        points: 17
        weapons: [rifle]
      rocketeer:
        size: 1
        move: 4
        close_combat: D6
        target: 4+
        save: 5+
        kill: 6+
        points: 23
        weapons: [rocket, rifle]
      trooper:
        size: 1
        move: 5
        close_combat: 2xD6
        target: 4+
        save: 5+
        kill: 6+
        points: 10
        weapons: [SMG]
    units:
      - {name: carrier, count: 2, models: [carrier]}
      - name: assault squad
        count: 2
        models: [5 x trooper, flamer]
      - {name: MG team, models: [4 x regular, gunner]}
      - name: command squad
        models: [officer, 4 x regular, rocketeer]
      - name: marksman squad
        models: [3 x regular, 3 x marksman]
  - name: Militia
    weapons:
      heavy MG: {range: 36, dice: 3x(D6+1)}
      light MG: {range: 30, dice: 2xD6, ready: 3xD6}
      old rifle: {range: 20, dice: D6}
      rocket: {range: 20, dice: D10+2, traits: [Piercing/2, Slow]}
    models:
      light vehicle:
        size: 2
        move: 10
        close_combat: D10
        target: 5+
        save: 4+
        kill: 10+
        hits: 2
        points: 145
        weapons: [heavy MG]
        traits: [Armoured]
      militia gunner:
        size: 1
        move: 5
        close_combat: D6
        target: 4+
        save: none
        kill: 5+
        points: 34
        weapons: [light MG]
      militia rocketeer:
        size: 1
        move: 5
        close_combat: D6
        target: 4+
        save: none
        kill: 5+
        points: 18
        weapons: [rocket, old rifle]
      militiaman:
        size: 1
        move: 5
        close_combat: D6
        target: 4+
        save: none
        kill: 5+
        points: 11
        weapons: [old rifle]
    units:
      - name: war band
        count: 2
        models: [6 x militiaman, militia gunner]
      - name: rocket band
        count: 2
        models: [7 x militiaman, militia rocketeer]
      - name: gun team
        models: [4 x militiaman, 2 x militia gunner]
      - {name: gun truck, models: [light vehicle]}
