rules: evolution
against: [self, self, self, past, self, self, self, self]
mix: [evolution/wild, evolution/wild]
network: {entity: 32, trunk: 96, entry: 48, entry_values: true}
ppo: {reuse: 1, entropy: 0.04, anneal: 0.6, explore: 0.2}
