rules: battle
name: Air cavalry
description: Helicopters and jets over a light ground force.
money: 1000
units:
  - name: Rifleman
    type: infantry
    cost: 40
    limit: 2
    hp: 12
    defence: 7
    speed: 4
    sight: 6
    weapons:
      - {name: Rifle, range: 5, power: 1}
  - name: MG team
    type: infantry
    cost: 70
    limit: 3
    hp: 12
    defence: 7
    speed: 3
    sight: 6
    weapons:
      - {name: Machine Gun, range: 6, power: 2}
  - name: Rocket team
    type: infantry
    cost: 90
    limit: 2
    hp: 12
    defence: 7
    speed: 3
    sight: 6
    weapons:
      - {name: Rocket, range: 6, power: 4}
  - name: Jeep
    type: vehicle
    cost: 90
    limit: 1
    hp: 20
    defence: 8
    speed: 8
    sight: 7
    seats: 3
    weapons:
      - {name: Machine Gun, range: 6, power: 2}
  - name: Helicopter
    type: hovering
    cost: 300
    limit: 2
    hp: 25
    defence: 9
    speed: 8
    sight: 8
    seats: 2
    weapons:
      - {name: Rocket, range: 5, power: 4}
  - name: Jet
    type: flyby
    cost: 130
    limit: 2
    hp: 20
    defence: 10
    sight: 4
    weapons:
      - {name: Rocket, range: 2, power: 5}
