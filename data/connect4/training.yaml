rules: connect4
method: search
batch: 256
rate: 0.003
value_weight: 1
network: {trunk: 128, entry: 32}
search: {simulations: 32, decisions: 4096, window: 65536, lambda: 0.85, value_scale: 0.7}
