rules: connect4
opening: 4
