rules: battle
name: Armoured
description: Tanks and half-tracks, and the troops to crew them.
money: 1000
units:
  - name: Rifleman
    type: infantry
    cost: 40
    limit: 5
    hp: 12
    defence: 7
    speed: 4
    sight: 6
    weapons:
      - {name: Rifle, range: 5, power: 1}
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
    limit: 1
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
    limit: 1
    hp: 30
    defence: 9
    speed: 6
    sight: 6
    seats: 4
    weapons:
      - {name: Machine Gun, range: 6, power: 2}
  - name: Tank
    type: vehicle
    cost: 350
    limit: 2
    hp: 45
    defence: 11
    speed: 5
    sight: 6
    seats: 2
    weapons:
      - {name: Cannon, range: 7, power: 5}
      - {name: Shell, range: 6, power: 2, blast: true}
      - {name: Machine Gun, range: 4, power: 2}
