rules: pig
goal: 50
