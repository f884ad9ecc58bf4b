rules: battle
name: Farm
rounds: 20
map:
  width: 18
  height: 14
  starts: [c3, p12]
  obstacles: [h6-j8, m4]
  scatter: 4
armies:
  - militia
  - name: Raiders
    money: 800
    units:
      - name: Commando
        type: infantry
        cost: 70
        hp: 14
        defence: 8
        speed: 5
        sight: 6
        weapons:
          - {name: Carbine, range: 4, power: 2}
          - {name: Bazooka, type: rocket, range: 2, power: 4, blast: true}
      - {name: Lorry, type: vehicle, cost: 40, limit: 2, hp: 20, defence: 7, speed: 8, sight: 4, seats: 6}
