rules: pig
version: 1
seed: '1'
against: [self, scripted, past]
method: search
network: {entity: 16, trunk: 16, entry: 16}
batch: 64
rate: 0.004
settle: 500000
value_weight: 8
ppo:
  decisions: 128
  reuse: 1
  lambda: 0.7
  entropy: 0.02
  anneal: 0
  explore: 0
search:
  decisions: 64
  reuse: 1
  lambda: 0.7
  window: 32
  simulations: 4
  value_scale: 1
