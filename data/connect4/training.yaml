rules: connect4
method: search
network: {trunk: 128, entry: 32}
search: {simulations: 32, decisions: 4096, window: 65536, lambda: 0.85, value_scale: 0.7}
