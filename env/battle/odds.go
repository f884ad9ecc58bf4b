package battle

import "github.com/sandtable/sandtable/env"

// ways returns how many of the 36 throws of 2D6 show a total.
func ways(total int) int { return max(6-abs(total-7), 0) }

// twoDice holds, for n from 0 to 13, the chance that 2D6 shows n or more, and the mean of the lower of 2D6 and n.
var twoDice = func() (table [14]struct{ atLeast, cappedMean float64 }) {
	for n := range table {
		for total := 2; total <= 12; total++ {
			if total >= n {
				table[n].atLeast += float64(ways(total))
			}
			table[n].cappedMean += float64(ways(total) * min(total, n))
		}
		table[n].atLeast /= 36
		table[n].cappedMean /= 36
	}
	return table
}()

// A chance is the exact odds of one strike.
type chance struct {
	hit, disable float64
	// damage is the expected loss of hit points, which is never more than the target has.
	damage float64
}

func (w *weapon) chance(target *card, hp int) chance {
	hit := twoDice[min(max(w.needed(target), 0), 13)].atLeast
	lethal := &twoDice[min(max(hp-w.damage(0), 0), 13)]
	return chance{hit, hit * lethal.atLeast, hit * min(lethal.cappedMean+float64(w.damage(0)), float64(hp))}
}

func (s *state) Odds(action string) []env.Odds {
	o, err := s.read(action)
	if err != nil || o.verb != act && o.verb != fly {
		return nil
	}
	var odds []env.Odds
	add := func(label string, value float64) { odds = append(odds, env.Odds{Label: label, Value: value}) }
	u, arrives := &s.units[o.unit], 1.0
	if o.verb == fly {
		f := o.flight()
		add("chance to be shot down, if its attack disables nothing", 1-s.survival(u, f, f.last))
		if o.target != noUnit {
			arrives = s.survival(u, f, o.entry.distance(o.from))
			add("chance to live to attack", arrives)
		}
	}
	if o.target == noUnit {
		return odds
	}
	w, target := &u.Weapons[o.weapon], &s.units[o.target]
	c := w.chance(target.card, int(target.hp))
	add("chance to hit", arrives*c.hit)
	add("expected damage", arrives*c.damage)
	add("chance to disable", arrives*c.disable)
	if w.Blast {
		var damage [2]float64
		for i := range s.units {
			if other := &s.units[i]; w.catches(u, target, other) {
				damage[other.seat] += w.chance(other.card, int(other.hp)).damage
			}
		}
		add("expected blast damage to other enemies", arrives*damage[s.seat.Other()])
		add("expected blast damage to friends", arrives*damage[s.seat])
	}
	return odds
}

// freeAttack returns the weapon that a guarding unit fires at a flight, and on
// which step. The weapon is nil if the flight stays out of reach.
func (f flight) freeAttack(gun *unit) (*weapon, int) {
	step, ok := f.firstWithin(gun.at, gun.airReach)
	if !ok {
		return nil, 0
	}
	return gun.flak(gun.at.distance(f.square(step))), step
}

// survival returns the chance that an aircraft outlives the free attacks of a flight, up to and on a step.
func (s *state) survival(u *unit, f flight, until int) (alive float64) {
	left := make([]float64, u.hp+1) // The chance of each number of hit points.
	left[u.hp] = 1
	for i := range s.units {
		if !s.units[i].guards(u) {
			continue
		}
		w, step := f.freeAttack(&s.units[i])
		if w == nil || step > until {
			continue
		}
		for hp := 1; hp < len(left); hp++ {
			hit := left[hp] * w.chance(u.card, hp).hit
			left[hp] -= hit
			for total := 2; total <= 12; total++ {
				left[max(hp-w.damage(total), 0)] += hit * float64(ways(total)) / 36
			}
		}
	}
	return 1 - left[0]
}
