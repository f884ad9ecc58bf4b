# Cards, armies, table and options, all drawn anew for each game.
rules: acw
wild: true
