rules: world-at-war
name: Wild
description: Cards, armies, table and options, all drawn afresh for each game.
wild: true
