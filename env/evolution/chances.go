package evolution

// commonTargets are a soft and an armoured target, for comparing weapons.
var commonTargets = [2]card{{target: 4, save: 5, kill: 6}, {target: 6, save: 4, kill: 9}}

// reciprocals spare a division for each chance.
var reciprocals = func() (r [21]float32) {
	for sides := 1; sides < len(r); sides++ {
		r[sides] = 1 / float32(sides)
	}
	return r
}()

// chance returns how likely one die is to reach a score. A natural 1 never does.
func (r roll) chance(score int) float32 {
	return float32(max(r.sides+1-max(score-r.bonus, 2), 0)) * reciprocals[r.sides]
}

// failsSave returns how likely a save is to fail.
func failsSave(c *card, piercing int) float32 { return float32(saveNeeded(c, piercing)-1) * (1.0 / 6) }

// hits returns how likely one die is to take a Hit.
func (r roll) hits(toHit, toKill int, fails float32) float32 {
	kill := r.chance(toKill)
	return kill + (r.chance(toHit)-kill)*fails
}

// against returns the Hits that some dice of a weapon take from a card in the open.
func (w *weapon) against(r roll, c *card) float32 {
	return float32(r.count) * r.hits(c.target, c.kill, failsSave(c, w.piercing))
}

// pace is the share of Shoot actions in which a weapon fires.
func (w *weapon) pace() float32 {
	if w.slow {
		return 0.7
	}
	return 1
}

func (c *card) chooseFavourites() {
	for kind := range c.favourite {
		best := float32(-1)
		for _, w := range c.weapons {
			if harm := w.pace() * w.against(w.readyDice, &commonTargets[kind]); harm > best {
				best, c.favourite[kind] = harm, w
			}
		}
	}
}
