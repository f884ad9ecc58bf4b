rules: battle
name: Walker duel
description: A few huge machines and their pilots, with a D20 to hit and one pilot to a cockpit.
rounds: 18
options: {attack_roll: D20, full_crew: 1, damage_roll: 3D6}
map: {width: 24, height: 24, scatter: 14}
armies:
  pool:
    - name: Lance
      money: 1500
      units:
        - {name: Pilot, type: infantry, cost: 20, limit: 5, hp: 6, defence: 12, speed: 3, sight: 5, weapons: [{name: Sidearm, range: 2, power: 0}]}
        - {name: Strider, type: vehicle, cost: 280, hp: 45, defence: 11, speed: 9, sight: 9, seats: 1, weapons: [{name: Laser, range: 6, power: 3}]}
        - {name: Bulwark, type: vehicle, cost: 440, hp: 90, defence: 9, speed: 4, sight: 8, seats: 1, weapons: [{name: Cannon, range: 8, power: 7}]}
        - {name: Battery, type: vehicle, cost: 380, limit: 1, hp: 40, defence: 8, speed: 4, sight: 11, seats: 1, weapons: [{name: Missiles, type: rocket, range: 11, power: 2, blast: true}]}
