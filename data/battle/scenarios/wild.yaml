rules: battle
name: Wild
description: Cards, prices, money, map, length and options are all drawn for each game.
wild: true
