# Every stock card of battle, for 'sandtable price'. It is not meant to be played.
rules: battle
name: All cards
money: 1000
units:
  - {name: Rifleman, type: infantry, cost: 55, limit: 5, hp: 12, defence: 7, speed: 4, sight: 6, weapons: [{name: Rifle, type: other, range: 5, power: 1}]}
  - {name: MG team, type: infantry, cost: 75, limit: 3, hp: 12, defence: 7, speed: 3, sight: 6, weapons: [{name: Machine Gun, type: machine gun, range: 6, power: 2}]}
  - {name: Rocket team, type: infantry, cost: 95, limit: 3, hp: 12, defence: 7, speed: 3, sight: 6, weapons: [{name: Rocket, type: rocket, range: 6, power: 4}]}
  - {name: Jeep, type: vehicle, cost: 55, limit: 2, hp: 20, defence: 8, speed: 8, sight: 7, seats: 3, weapons: [{name: Machine Gun, type: machine gun, range: 6, power: 2}]}
  - {name: Tank, type: vehicle, cost: 335, limit: 2, hp: 45, defence: 11, speed: 5, sight: 6, seats: 2, weapons: [{name: Cannon, type: other, range: 7, power: 5}, {name: Shell, type: other, range: 6, power: 2, blast: True}, {name: Machine Gun, type: machine gun, range: 4, power: 2}]}
  - {name: Helicopter, type: hovering, cost: 290, limit: 2, hp: 25, defence: 9, speed: 8, sight: 8, seats: 2, weapons: [{name: Rocket, type: rocket, range: 5, power: 4}]}
  - {name: Jet, type: flyby, cost: 185, limit: 2, hp: 20, defence: 10, sight: 4, weapons: [{name: Rocket, type: rocket, range: 2, power: 5}]}
  - {name: Grenadier, type: infantry, cost: 70, limit: 2, hp: 12, defence: 7, speed: 4, sight: 6, weapons: [{name: Rifle, type: other, range: 5, power: 1}, {name: Grenade, type: other, range: 4, power: 2, blast: True}]}
  - {name: Half-track, type: vehicle, cost: 90, limit: 2, hp: 30, defence: 9, speed: 6, sight: 6, seats: 4, weapons: [{name: Machine Gun, type: machine gun, range: 6, power: 2}]}
  - {name: Transport plane, type: flyby, cost: 35, limit: 1, hp: 25, defence: 9, sight: 4, seats: 4}
