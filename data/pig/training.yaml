rules: pig
method: ppo
network: {trunk: 32, entry: 16}
ppo: {reuse: 1, lambda: 0.9, entropy: 0.05}
search: {simulations: 8, reuse: 1, window: 8192, lambda: 0.7}
