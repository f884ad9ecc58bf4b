rules: world-at-war
value_scale: 4
explore: 0.3
