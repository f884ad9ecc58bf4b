# Settings for a run that begins --from a trained wargame model.
batch: 2048
rate: 0.002
settle: 4000000
against: [self, scripted, self, past, self, scripted]
ppo: {decisions: 8192, reuse: 1, lambda: 0.92, entropy: 0.015}
