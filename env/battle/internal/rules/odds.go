package rules

import "github.com/sandtable/sandtable/env"

// A Chance is the exact odds of one strike.
type Chance struct {
	Hit, Disable float64
	// Damage is the expected loss of hit points, which is never more than the target has.
	Damage float64
}

// Chance returns the odds of a strike on a card that has some hit points left.
func (w *Weapon) Chance(target *Card, hp int) Chance {
	hit := w.rolls.attack.odds(w.Needed(target)).atLeast
	lethal := w.rolls.damage.odds(hp - w.Damage(0))
	return Chance{hit, hit * lethal.atLeast, hit * min(lethal.cappedMean+float64(w.Damage(0)), float64(hp))}
}

func (s *State) Odds(action string) []env.Odds {
	o, err := s.Read(action)
	if err != nil || o.Verb != Act && o.Verb != Fly {
		return nil
	}
	var odds []env.Odds
	add := func(label string, value float64) { odds = append(odds, env.Odds{Label: label, Value: value}) }
	u, arrives := &s.Units[o.Unit], 1.0
	if o.Verb == Fly {
		f := o.Flight()
		downed := 1 - s.Survival(u, f, f.Last)
		if o.Target == NoUnit {
			add("chance to be shot down", downed)
		} else {
			add("chance to be shot down, if its attack disables nothing", downed)
			arrives = s.Survival(u, f, o.Entry.Distance(o.From))
			add("chance to live to attack", arrives)
		}
	}
	if o.Target == NoUnit {
		return odds
	}
	w, target := &u.Weapons[o.Weapon], &s.Units[o.Target]
	c := w.Chance(target.Card, int(target.HP))
	add("chance to hit", arrives*c.Hit)
	add("expected damage", arrives*c.Damage)
	add("chance to disable", arrives*c.Disable)
	if w.Blast {
		var damage [2]float64
		for i := range s.Units {
			if other := &s.Units[i]; w.Catches(u, target, other) {
				damage[other.Seat] += w.Chance(other.Card, int(other.HP)).Damage
			}
		}
		add("expected blast damage to other enemies", arrives*damage[s.ToPlay.Other()])
		add("expected blast damage to friends", arrives*damage[s.ToPlay])
	}
	return odds
}

// freeAttack returns the weapon that a guarding unit fires at a flight, and on
// which step. The weapon is nil if the flight stays out of reach.
func (f Flight) freeAttack(gun *Unit) (*Weapon, int) {
	step, ok := f.FirstWithin(gun.At, gun.AirReach)
	if !ok {
		return nil, 0
	}
	return gun.flak(gun.At.Distance(f.square(step))), step
}

// Survival returns the chance that an aircraft outlives the free attacks of a flight, up to and on a step.
func (s *State) Survival(u *Unit, f Flight, until int) (alive float64) {
	left := make([]float64, u.HP+1) // The chance of each number of hit points.
	left[u.HP] = 1
	for i := range s.Units {
		if !s.Units[i].Guards(u) {
			continue
		}
		w, step := f.freeAttack(&s.Units[i])
		if w == nil || step > until {
			continue
		}
		for hp := 1; hp < len(left); hp++ {
			hit := left[hp] * w.Chance(u.Card, hp).Hit
			left[hp] -= hit
			for total, odds := range &w.rolls.damage.totals {
				left[max(hp-w.Damage(total), 0)] += hit * odds.exactly
			}
		}
	}
	return 1 - left[0]
}
