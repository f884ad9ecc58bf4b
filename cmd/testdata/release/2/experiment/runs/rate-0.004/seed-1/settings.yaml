rules: pig
version: 1
seed: '1'
against: [self]
method: ppo
network: {entity: 16, trunk: 16, entry: 16}
batch: 1024
rate: 0.004
settle: 500000
value_weight: 8
ppo:
  decisions: 4096
  reuse: 1
  lambda: 0.7
  entropy: 0.02
  anneal: 0
  explore: 0
search:
  decisions: 2048
  reuse: 1
  lambda: 0.7
  window: 8192
  simulations: 8
  value_scale: 1
