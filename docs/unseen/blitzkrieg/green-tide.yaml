rules: blitzkrieg
points: 800
table: [150, 90]
options: {edges: long}
random_terrain: [woods, ruins, marsh]
armies:
  - name: Horde
    strategy: 2
    detachments:
      - {name: First mob, hq: boss, main: 9 brute, support: 5 brute}
      - {name: Second mob, hq: boss, main: 9 brute, support: 5 brute}
      - {name: Third mob, hq: boss, main: 9 brute, support: 5 brute}
      - {name: Buggies, hq: buggy, main: 8 buggy}
      - {name: Boars, hq: lancers, main: 9 lancers}
    units:
      - {name: brute, type: infantry, points: 8, speed: 10, charge: 20, assault: 2, armour: 4+, weapons: {range: 15, firepower: 1}}
      - {name: boss, type: infantry, points: 25, speed: 10, charge: 20, assault: 4, armour: 5+, weapons: {range: 15, firepower: 1}, abilities: stubborn}
      - {name: buggy, type: vehicle, points: 11, speed: 30, assault: 2, armour: 4+, weapons: {range: 15, firepower: 1}}
      - {name: lancers, type: infantry, points: 10, speed: 10, assault: 2, armour: 3+, weapons: [{range: 15, firepower: 1}], abilities: [cavalry]}
  - name: Thin line
    strategy: 4
    detachments:
      - {name: Left, hq: command squad, main: 7 line infantry, support: [2 weapon team, flame team]}
      - {name: Right, hq: command squad, main: 7 line infantry, support: [3 weapon team, 2 flame team]}
      - {name: Mortars, hq: command squad, main: 3 mortar carrier}
    units:
      - {name: line infantry, type: infantry, points: 7, speed: 10, charge: 20, assault: 1, armour: 3+, weapons: [{range: 30, firepower: 1}]}
      - {name: weapon team, type: infantry, points: 15, speed: 10, charge: 20, assault: 1, armour: 3+, weapons: [{range: 30, firepower: 1}], abilities: [heavy weapons]}
      - {name: flame team, type: infantry, points: 14, speed: 10, charge: 20, assault: 1, armour: 3+, weapons: [{range: 15, firepower: 3}], abilities: [close support]}
      - {name: command squad, type: infantry, points: 22, speed: 10, charge: 20, assault: 1, armour: 3+, weapons: [{range: 30, firepower: 1}]}
      - {name: mortar carrier, type: vehicle, points: 20, speed: 20, armour: 5+, weapons: [{range: 30, barrage: 1}], abilities: [artillery]}
