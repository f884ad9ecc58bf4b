rules: pig
goal: 100   # from 2 to 1000
