rules: pig
goal: 100
