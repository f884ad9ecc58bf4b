package ai

import (
	"github.com/sandtable/sandtable/env/blitzkrieg/internal/rules"
	"github.com/sandtable/sandtable/env/internal/cond"
)

// A forecast is what a volley may be expected to do.
type forecast struct {
	// worth is an estimate of the points destroyed, and blast the exact mean of the Blast markers.
	worth, blast float64
}

// hitChances returns the chance that a die is kept, and that an Anti-Tank shot hits.
func hitChances(f *rules.Fire) (perDie, perShot float64) {
	return rules.ChanceOf(f.Needs, f.Reroll), rules.ChanceOf(rules.AntiTankNeeds,
		f.Reroll) * cond.If(f.Unsteady, rules.ChanceOf(rules.SteadyNeeds, false), 1)
}

func (s *State) forecast(a *rules.Action, f *rules.Fire) (c forecast) {
	perDie, perShot := hitChances(f)
	noDie, noShot := 1.0, 1.0
	for range f.Dice {
		noDie *= 1 - perDie
	}
	// kept is the chance that exactly n dice are kept, and atLeast that more than n are.
	kept, atLeast := noDie, 1-noDie
	for n := 0; n < f.Dice; n++ {
		u := int(f.Victims.Units[n%f.Victims.Count])
		hurts := atLeast * float64(7-s.Armour(u)) / float64(7-f.Needs)
		c.worth += hurts * s.worthOfHit(u, n/f.Victims.Count)
		kept *= float64(f.Dice-n) / float64(n+1) * perDie / (1 - perDie)
		atLeast = max(atLeast-kept, 0)
	}
	named := s.AntiTankTargets(f.Victims, a.Modifiers&rules.AtInfantry != 0)
	for n := range f.Shots {
		noShot *= 1 - perShot
		c.worth += perShot * s.worthOfHit(int(named.Units[n%named.Count]), int(float64(n)*perShot)/named.Count)
	}
	least := float64(f.BlastFor(false, false))
	c.blast = least + (1-noDie)*(float64(f.BlastFor(true, false))-least) +
		(1-noShot)*(float64(f.BlastFor(false, true))-least)
	return c
}

// chanceOfHits returns the chance that a volley scores at least so many hits. It takes all the
// victims to have their mean Armour, and leaves out Save.
func (s *State) chanceOfHits(f *rules.Fire, hits int) float64 {
	if hits > f.Dice+f.Shots {
		return 0
	}
	perDie, perShot := hitChances(f)
	hurts := 0.0
	for _, u := range f.Victims.List() {
		hurts += float64(7-s.Armour(int(u))) / float64((7-f.Needs)*f.Victims.Count)
	}
	// exactly holds the chance of each number of hits that falls short.
	var room [64]float64
	exactly := room[:min(hits, len(room))]
	exactly[0] = 1
	for n := range f.Dice + f.Shots {
		p := cond.If(n < f.Dice, perDie*hurts, perShot)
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

// ChanceToReduce returns the chance that a volley leaves its target with a strength or less (C8).
func (s *State) ChanceToReduce(f *rules.Fire, target, to int) float64 {
	_, strength := s.Survivors(target)
	exposed, shields := 0, 0
	for _, u := range f.Victims.List() {
		exposed, shields = exposed+int(s.Units[u].Capacity), shields+int(s.Units[u].Shields)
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
func (s *State) worthOfHit(u, earlier int) float64 {
	c, unit := s.Cards[u], &s.Units[u]
	if earlier >= int(unit.Capacity+unit.Shields) {
		return 0
	}
	return float64(c.Points) / float64(c.Capacity+c.Shields) * cond.If(c.Has(rules.Save), 0.5, 1)
}
