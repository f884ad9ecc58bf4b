# Cards, armies, table and options, all drawn afresh for each game.
rules: blitzkrieg
wild: true
