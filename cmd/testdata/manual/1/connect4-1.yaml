rules: connect4
opening: 4   # from 0 to 6
