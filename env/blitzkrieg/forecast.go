package blitzkrieg

// A forecast is what a volley may be expected to do.
type forecast struct {
	// worth is an estimate of the points destroyed, and blast the exact mean of the Blast markers.
	worth, blast float64
}

// chances returns the chance that a die is kept, and that an Anti-Tank shot hits.
func (f *fire) chances() (perDie, perShot float64) {
	return chanceOf(f.needs, f.reroll), chanceOf(antiTankNeeds, f.reroll) * either(f.unsteady, chanceOf(steadyNeeds, false), 1)
}

func (s *state) forecast(a *action, f *fire) (c forecast) {
	perDie, perShot := f.chances()
	noDie, noShot := 1.0, 1.0
	for range f.dice {
		noDie *= 1 - perDie
	}
	// kept is the chance that exactly n dice are kept, and atLeast that more than n are.
	kept, atLeast := noDie, 1-noDie
	for n := 0; n < f.dice; n++ {
		u := int(f.victims.units[n%f.victims.count])
		hurts := atLeast * float64(7-s.armour(u)) / float64(7-f.needs)
		c.worth += hurts * s.worthOfHit(u, n/f.victims.count)
		kept *= float64(f.dice-n) / float64(n+1) * perDie / (1 - perDie)
		atLeast = max(atLeast-kept, 0)
	}
	named := s.quarry(f.victims, a.style&atInfantry != 0)
	for n := range f.shots {
		noShot *= 1 - perShot
		c.worth += perShot * s.worthOfHit(int(named.units[n%named.count]), int(float64(n)*perShot)/named.count)
	}
	least := float64(f.blastFor(false, false))
	c.blast = least + (1-noDie)*(float64(f.blastFor(true, false))-least) + (1-noShot)*(float64(f.blastFor(false, true))-least)
	return c
}

// chanceOfHits returns the chance that a volley scores at least so many hits. It takes all the
// victims to have their mean Armour, and leaves out Save.
func (s *state) chanceOfHits(f *fire, hits int) float64 {
	if hits > f.dice+f.shots {
		return 0
	}
	perDie, perShot := f.chances()
	hurts := 0.0
	for _, u := range f.victims.list() {
		hurts += float64(7-s.armour(int(u))) / float64((7-f.needs)*f.victims.count)
	}
	// exactly holds the chance of each number of hits that falls short.
	var room [64]float64
	exactly := room[:min(hits, len(room))]
	exactly[0] = 1
	for n := range f.dice + f.shots {
		p := either(n < f.dice, perDie*hurts, perShot)
		for i := min(n+1, len(exactly)-1); i > 0; i-- {
			exactly[i] += p * (exactly[i-1] - exactly[i])
		}
		exactly[0] *= 1 - p
	}
	chance := 1.0
	for _, short := range exactly {
		chance -= short
	}
	return max(chance, 0)
}

// chanceToReduce returns the chance that a volley leaves its target with a strength or less (C8).
func (s *state) chanceToReduce(f *fire, target, to int) float64 {
	_, strength := s.survivors(target)
	exposed, shields := 0, 0
	for _, u := range f.victims.list() {
		exposed, shields = exposed+int(s.units[u].capacity), shields+int(s.units[u].shields)
	}
	if strength <= to || strength-to > exposed {
		return 0
	}
	return s.chanceOfHits(f, strength-to+shields)
}

// lingering returns how many of so many Blast markers are expected to outlast the Rally phase (C7).
func lingering(blast float32) (left float32) {
	for shed := float32(0); shed < 6 && shed < blast; shed++ {
		left += (blast - shed) / 6
	}
	return left
}

// worthOfHit returns the points that a hit on a unit takes off it, after so many others.
func (s *state) worthOfHit(u, earlier int) float64 {
	c, unit := s.cards[u], &s.units[u]
	if earlier >= int(unit.capacity+unit.shields) {
		return 0
	}
	return float64(c.points) / float64(c.capacity+c.shields) * either(c.has(save), 0.5, 1)
}
