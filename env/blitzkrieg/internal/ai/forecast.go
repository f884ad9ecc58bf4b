package ai

import (
	"github.com/sandtable/sandtable/env/blitzkrieg/internal/rules"
	"github.com/sandtable/sandtable/env/internal/cond"
	"github.com/sandtable/sandtable/env/kit/sheet"
	"github.com/sandtable/sandtable/env/kit/table"
)

// A forecast is what a volley may be expected to do.
type forecast struct {
	// worth is an estimate of the points destroyed, and blast the exact mean of the Blast markers.
	worth, blast float64
	// dice is the mean number rolled, each of which is kept perDie.
	dice, perDie float64
	// shots is the mean number that super-heavy weapons aim at units.
	// Of these, hits land, and antiTank of the hits are of that kind.
	shots, hits, antiTank float64
}

func (s *State) forecast(a *rules.Action, f *rules.Fire) (c forecast) {
	c.perDie = rules.ChanceOf(f.Needs, f.Reroll)
	noDie, noGun := s.forecastDice(a, f, &c), 1.0
	// kept is the chance that exactly n dice are kept, and atLeast that more than n are.
	dice := int(c.dice + 0.5)
	kept := power(1-c.perDie, dice)
	atLeast := 1 - kept
	for n := range dice {
		u := int(f.Victims.Units[n%f.Victims.Count])
		hurts := atLeast * float64(7-s.Armour(u)) / float64(7-f.Needs)
		c.worth += hurts * s.worthOfHit(u, n/f.Victims.Count)
		kept *= float64(dice-n) / float64(n+1) * c.perDie / (1 - c.perDie)
		atLeast = max(atLeast-kept, 0)
	}
	if f.SuperHeavy > 0 {
		noGun = s.forecastGuns(a, f, &c)
	}
	least := float64(f.BlastFor(false, false))
	c.blast += least + (1-noDie)*(float64(f.BlastFor(true, false))-least) +
		(1-noGun)*(float64(f.BlastFor(false, true))-least)
	return c
}

func power(x float64, n int) float64 {
	product := 1.0
	for range n {
		product *= x
	}
	return product
}

// chanceToFire is the chance that a unit's super-heavy weapon goes off.
func (s *State) chanceToFire(f *rules.Fire, u int) float64 {
	return cond.If(s.Shaky(f, u), rules.ChanceOf(rules.SteadyNeeds, false), 1)
}

// forecastDice fills in the mean number of Firepower dice, and returns the chance that none is kept.
func (s *State) forecastDice(a *rules.Action, f *rules.Fire, c *forecast) (noDie float64) {
	if f.Salvo == 0 || a.AtMarker || !f.Unsteady && s.Stage != rules.Moving {
		c.dice = float64(f.Dice)
		return power(1-c.perDie, f.Dice)
	}
	// lost holds the chance that each amount of the salvo fails to fire. The last stands for any more.
	var lost [64]float64
	lost[0] = 1
	s.EachGun(a, f, func(u int, g rules.Gun) {
		fails := 1 - s.chanceToFire(f, u)
		for i := len(lost) - 2; i >= 0; i-- {
			lost[min(i+g.Salvo(), len(lost)-1)] += lost[i] * fails
			lost[i] *= 1 - fails
		}
	}, rules.Barrage, rules.HeavyBarrage)
	for i, chance := range lost[:min(f.Salvo+1, len(lost))] {
		dice := f.Column.Dice(f.Steady + (f.Salvo-i)*f.Beneath)
		c.dice += chance * float64(dice)
		noDie += chance * power(1-c.perDie, dice)
	}
	return noDie
}

// forecastGuns adds what the super-heavy weapons do, and returns the chance that none of them hits the target.
func (s *State) forecastGuns(a *rules.Action, f *rules.Fire, c *forecast) (noHit float64) {
	noHit = 1
	shells := 0
	s.EachGun(a, f, func(u int, g rules.Gun) {
		fires, misses := s.chanceToFire(f, u), 1.0
		switch {
		case g.Kind == rules.Disrupt:
			c.blast += fires * float64(g.Shots) * rules.ChanceOf(rules.DisruptNeeds, f.Reroll)
		case g.Kind == rules.MegaCannon:
			for range g.Shots {
				if middle, found := s.CannonTemplate(a, &f.Volley, u, g, shells); found {
					misses *= s.forecastShell(a, f, middle, fires, c)
				}
				shells++
			}
		case a.AtMarker:
		case g.Kind == rules.DeathRay:
			hits := rules.ChanceOf(rules.DeathRayNeeds, f.Reroll)
			for n := range g.Shots {
				victim := s.RayVictim(a, u, g)
				critical := cond.If(s.Cards[victim].Class >= rules.Engine, criticalWorth, 1)
				c.note(fires*hits, critical*s.worthOfHit(victim, n))
			}
			misses = power(1-hits, g.Shots)
		default:
			misses = s.forecastAntiTank(a, f, u, g, c)
		}
		noHit *= 1 - fires + fires*misses
	}, rules.DeathRay, rules.MegaCannon, rules.AntiTank, rules.Pulsar, rules.Disrupt)
	return noHit
}

// criticalWorth is about how many plain hits a critical one is worth.
const criticalWorth = 2.0

// note adds a shot that has a chance to take so many points.
func (c *forecast) note(chance, worth float64) {
	c.shots, c.hits, c.worth = c.shots+1, c.hits+chance, c.worth+chance*worth
}

// forecastShell adds a Mega Cannon's template, and returns the chance that it hits none of the target once fired.
func (s *State) forecastShell(a *rules.Action, f *rules.Fire, middle table.Point, fires float64, c *forecast) float64 {
	var room rules.UnitBuffer
	misses := 1.0
	c.blast += fires
	for _, u := range s.UnderTemplate(&room, middle) {
		if hits := rules.ChanceOf(s.Cards[u].Armour, f.Reroll); !a.AtMarker && s.Owners[u] == int(a.Target) {
			c.note(fires*hits, s.worthOfHit(int(u), 0))
			misses *= 1 - hits
		}
	}
	return misses
}

// forecastAntiTank adds an Anti-Tank weapon or a Pulsar, and returns the chance that it misses wholly once fired.
func (s *State) forecastAntiTank(a *rules.Action, f *rules.Fire, u int, g rules.Gun, c *forecast) float64 {
	hits := rules.ChanceOf(rules.AntiTankNeeds, f.Reroll)
	shots, misses := float64(g.Shots), power(1-hits, g.Shots)
	if x := s.Cards[u].Weapons[g.Weapon].Pulsar; g.Kind == rules.Pulsar {
		perDie := 0.0
		for face := range x.Sides {
			perDie += power(1-hits, face) / float64(x.Sides)
		}
		shots, misses = meanOf(x), power(perDie, x.Count)*power(1-hits, x.Count+x.Bonus)
	}
	named, fires := s.AntiTankTargets(f.Victims, a.Modifiers&rules.AtInfantry != 0), s.chanceToFire(f, u)
	for ; shots > 0; shots-- {
		victim, chance := int(named.Units[int(c.shots)%named.Count]), fires*hits*min(shots, 1)
		c.note(chance, s.worthOfHit(victim, int(c.antiTank)/named.Count))
		c.antiTank += chance
	}
	return misses
}

func meanOf(x sheet.Dice) float64 { return float64(x.Count*(x.Sides+1))/2 + float64(x.Bonus) }

// chanceOfHits returns the chance that a volley scores at least so many hits. It takes all the
// victims to have their mean Armour, and all the shots their mean chance, and leaves out Save.
func (s *State) chanceOfHits(f *rules.Fire, c *forecast, hits int) float64 {
	dice, shots := int(c.dice+0.5), int(c.shots)
	if hits > dice+shots {
		return 0
	}
	hurts := 0.0
	for _, u := range f.Victims.List() {
		hurts += float64(7-s.Armour(int(u))) / float64((7-f.Needs)*f.Victims.Count)
	}
	// exactly holds the chance of each number of hits that falls short.
	var room [64]float64
	exactly := room[:min(hits, len(room))]
	exactly[0] = 1
	for n := range dice + shots {
		p := cond.If(n < dice, c.perDie*hurts, c.hits/max(c.shots, 1))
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
func (s *State) chanceToReduce(f *rules.Fire, c *forecast, target, to int) float64 {
	_, strength := s.Survivors(target)
	exposed, shields := 0, 0
	for _, u := range f.Victims.List() {
		exposed, shields = exposed+int(s.Units[u].Capacity), shields+int(s.Units[u].Shields)
	}
	if strength <= to || strength-to > exposed {
		return 0
	}
	return s.chanceOfHits(f, c, strength-to+shields)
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
