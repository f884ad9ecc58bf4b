rules: battle
name: Combined arms
description: A little of everything.
money: 1000
units:
  - name: Rifleman
    type: infantry
    cost: 40
    limit: 3
    hp: 12
    defence: 7
    speed: 4
    sight: 6
    weapons:
      - {name: Rifle, range: 5, power: 1}
  - name: MG team
    type: infantry
    cost: 70
    limit: 2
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
    limit: 2
    hp: 20
    defence: 8
    speed: 8
    sight: 7
    seats: 3
    weapons:
      - {name: Machine Gun, range: 6, power: 2}
  - name: Tank
    type: vehicle
    cost: 350
    limit: 1
    hp: 45
    defence: 11
    speed: 5
    sight: 6
    seats: 2
    weapons:
      - {name: Cannon, range: 7, power: 5}
      - {name: Shell, range: 6, power: 2, blast: true}
      - {name: Machine Gun, range: 4, power: 2}
  - name: Helicopter
    type: hovering
    cost: 300
    limit: 1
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
    limit: 1
    hp: 20
    defence: 10
    sight: 4
    weapons:
      - {name: Rocket, range: 2, power: 5}
