package rules

import (
	"math"

	"github.com/sandtable/sandtable/env"
	"github.com/sandtable/sandtable/env/internal/cond"
	"github.com/sandtable/sandtable/env/kit/table"
)

// A choice is the weapon that a model is told to fire: an index on its card, or one of these.
type choice int8

const (
	anyWeapon choice = -1
	holdFire  choice = -2
)

// InZone reports whether any of a model's base is in a Fire Zone (E7).
func (s *State) InZone(m *Model, centre table.Point) bool {
	return m.At.Within(centre, s.ZoneRadius+m.Radius)
}

// Aim works out who fires what at whom, for a Fire Zone (E7 to E12). It changes only the volley.
func (s *State) Aim(v *Volley, u *Unit, a Action, arms []choice) {
	v.reset(volleyHead{Unit: u.ID, reaction: s.Phase == Reacting})
	s.findTargets(v, u, a.At)
	centre, members := s.ZoneEye(a.At), s.Members(u)
	for i := range members {
		m, told := &members[i], anyWeapon
		if arms != nil {
			told = arms[i]
		}
		if told == holdFire || !s.TakesPart(m) || len(m.Weapons) == 0 || s.Sight(m.Eye(), centre) == Blocked {
			continue
		}
		// A model tries the action's weapon, and then the others in the order of its card.
		for _, preferred := range [2]bool{true, false} {
			for k, w := range m.Weapons {
				if (w == a.With) == preferred && (told == anyWeapon || told == choice(k)) &&
					s.addFirer(v, u.First+i, k) {
					told = holdFire
				}
			}
		}
	}
}

// findTargets lists the models in a Fire Zone, friends included, nearest to the firing unit first (E11, E12).
func (s *State) findTargets(v *Volley, u *Unit, centre table.Point) {
	s.order = s.order[:0]
	members := s.Members(u)
	for i := range s.Units {
		other := &s.Units[i]
		if other == u || !other.Present() || !other.Box.Grow(s.ZoneRadius).Contains(centre) {
			continue
		}
		for j := other.First; j < other.First+other.Alive; j++ {
			if m := &s.Models[j]; s.InZone(m, centre) {
				s.order = append(s.order, ranked{key: int64(gapTo(members, m.At) - m.Radius), index: j})
			}
		}
	}
	sortRanked(s.order)
	for _, r := range s.order {
		v.Targets = append(v.Targets, Target{Model: r.index, Unit: int(s.Models[r.index].unit)})
	}
}

// gapTo returns the distance from a point to the base of the nearest of some models.
func gapTo(models []Model, p table.Point) table.Length {
	m := Nearest(models, p)
	return m.At.Dist(p) - m.Radius
}

// Nearest returns the model whose centre is nearest to a point.
func Nearest(models []Model, p table.Point) *Model {
	// The first of the nearest has the least key.
	least := int64(math.MaxInt64)
	for i := range models {
		least = min(least, models[i].At.Dist2(p)<<16|int64(i))
	}
	return &models[uint16(least)]
}

// MayFire reports whether a model's kth weapon can be used now (E6, Slow).
func (s *State) MayFire(m *Model, k int) bool {
	w := m.Weapons[k]
	return (m.Ready || !w.NeedsReady) && (!w.Slow || s.Phase != Reacting && m.spent&(1<<k) == 0)
}

// Bears reports whether a target is within a weapon's range and arcs (E11, E19).
func (w *Weapon) Bears(m, target *Model) bool {
	return m.Base().Within(target.Base(), w.Reach) &&
		(w.Arcs == AllArcs || w.Arcs&(1<<m.Facing.Arc(target.At.Sub(m.At))) != 0)
}

// addFirer adds a model with its kth weapon, if that can attack a model in the
// zone: in a reaction, one of the unit that provoked it (E17).
func (s *State) addFirer(v *Volley, index, k int) bool {
	m := &s.Models[index]
	if !s.MayFire(m, k) {
		return false
	}
	w, from, start, fires := m.Weapons[k], m.Eye(), len(v.sights), false
	for _, t := range v.Targets {
		seen := Blocked
		if other := &s.Models[t.Model]; w.Bears(m, other) {
			seen = s.Sight(from, other.Eye())
		}
		v.sights = append(v.sights, seen)
		fires = fires || seen != Blocked && (!v.reaction || t.Unit == s.Provoker().ID)
	}
	if !fires {
		v.sights = v.sights[:start]
		return false
	}
	v.Firers = append(v.Firers, firer{
		Model: index, Roll: w.DiceOf(m), Piercing: w.Piercing, weapon: k, Double: w.Double && s.DoubleSuppression,
	})
	return true
}

// DiceOf returns what a model rolls with the weapon (E6).
func (w *Weapon) DiceOf(m *Model) Roll {
	if m.Ready {
		return w.ReadyDice
	}
	return w.Dice
}

// shoot rolls the aimed volley, and resolves it unless the firer has spare dice to place (E11).
func (s *State) shoot(dice env.Dice, log *env.Log) {
	v := &s.Volley
	for i, f := range v.Firers {
		m := &s.Models[f.Model]
		w := m.Weapons[f.weapon]
		if w.Slow {
			m.spent |= 1 << f.weapon
		}
		for range f.Count {
			v.Record(i, dice.Roll(f.Sides, w.label))
		}
	}
	s.Allot(v)
	s.tellShots(log, v)
	if !v.Waiting {
		s.resolveShots(dice, log)
	}
}

// Counted returns the dice that count towards suppressing a unit, and whether
// any counts double. With spare, all that wait count too (E14, W6).
func (v *Volley) Counted(u *Unit, spare bool) (counted int, double bool) {
	for _, shot := range v.Shots {
		if shot.Target == Waits && spare || shot.Target != Waits && v.Targets[shot.Target].Unit == u.ID {
			f := &v.Firers[shot.Firer]
			counted, double = counted+1+cond.Int(f.Double), double || f.Double
		}
	}
	return counted, double
}

// Suppression returns how many more actions the counted dice cost a unit (E14, W6).
func (s *State) Suppression(v *Volley, u *Unit, spare bool) int8 {
	counted, double := v.Counted(u, spare)
	switch {
	case counted < u.Alive || s.Immune(u):
		return 0
	case double && (!s.Strict || counted >= 2*u.Alive):
		return ActionsPerTurn - u.Suppressed
	}
	return min(1, ActionsPerTurn-u.Suppressed)
}

// Immune reports whether a unit is never suppressed (E14).
func (s *State) Immune(u *Unit) bool { return s.Unshakeable && !u.shakeable }

// resolveShots applies a volley whose dice all have targets, and lets those shot at react (E13, E14, E17).
func (s *State) resolveShots(dice env.Dice, log *env.Log) {
	v := &s.Volley
	firing := &s.Units[v.Unit]
	s.wound(v, dice, log)
	for t, target := range v.Targets {
		u := &s.Units[target.Unit]
		if !v.reaction && u.Side != firing.Side && u.MayReact() && v.Attackable(t) {
			u.Provoked = true
		}
		if v.FirstOfUnit(t) {
			lost := s.Suppression(v, u, false)
			u.Suppressed += lost
			s.tellSuppressed(log, u, lost)
		}
	}
	s.buryTargets(v, dice, log)
	if !v.reaction {
		s.provoke(firing)
	}
}

// Attackable reports whether any firer could attack a target.
func (v *Volley) Attackable(target int) bool {
	for i := range v.Firers {
		if v.Row(i)[target] != Blocked {
			return true
		}
	}
	return false
}

// FirstOfUnit reports whether a target is the first of its unit in the volley.
func (v *Volley) FirstOfUnit(target int) bool {
	for _, earlier := range v.Targets[:target] {
		if earlier.Unit == v.Targets[target].Unit {
			return false
		}
	}
	return true
}
