rules: pig
method: ppo
network: {trunk: 64, entry: 16}
batch: 1024
ppo: {reuse: 1, lambda: 0.7, entropy: 0.02}
search: {simulations: 8, reuse: 1, window: 8192, lambda: 0.7}
