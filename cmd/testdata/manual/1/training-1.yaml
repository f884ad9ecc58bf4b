seed: 7            # any text; random if left out
against: [self]    # opponents, as agent specs, self or past, a pair of games each in turn
mix: []            # more scenarios, by name or path, that take turns with the command's
method: ppo
network: {entity: 32, trunk: 64, entry: 32}  # widths of the layers; --from keeps its model's
batch: 512         # decisions in a gradient step
rate: 0.004        # the learning rate is rate / sqrt(1 + decisions so far / settle)
settle: 500000
value_weight: 8    # of the value's loss against the policy's
ppo:
  decisions: 4096  # played between updates, rounded to whole games, 8 or more
  reuse: 2         # times that each is learned from
  lambda: 0.85
  entropy: 0.05    # in standard deviations of the advantage
search:
  decisions: 2048
  reuse: 4
  lambda: 0.8
  window: 32768    # recent decisions to learn from
  simulations: 16
  value_scale: 1   # how far values move the target from the prior
