rules: connect4
opening: 0
