rules: acw
search: rollouts
