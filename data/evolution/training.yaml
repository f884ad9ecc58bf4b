rules: evolution
against: [self, self, self, past, self, self, self, scripted]
network: {entity: 32, trunk: 96, entry: 48}
