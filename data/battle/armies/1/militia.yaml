rules: battle
name: Militia
description: Many troops on foot, a few light vehicles and one jet.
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
    limit: 3
    hp: 12
    defence: 7
    speed: 3
    sight: 6
    weapons:
      - {name: Rocket, range: 6, power: 4}
  - name: Grenadier
    type: infantry
    cost: 60
    limit: 2
    hp: 12
    defence: 7
    speed: 4
    sight: 6
    weapons:
      - {name: Rifle, range: 5, power: 1}
      - {name: Grenade, range: 4, power: 2, blast: true}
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
  - name: Half-track
    type: vehicle
    cost: 140
    limit: 2
    hp: 30
    defence: 9
    speed: 6
    sight: 6
    seats: 4
    weapons:
      - {name: Machine Gun, range: 6, power: 2}
  - name: Jet
    type: flyby
    cost: 130
    limit: 1
    hp: 20
    defence: 10
    sight: 4
    weapons:
      - {name: Rocket, range: 2, power: 5}
