rules: evolution
value_scale: 4
explore: 0.3
