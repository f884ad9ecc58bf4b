package rules

import (
	"math"

	"github.com/sandtable/sandtable/env"
	"github.com/sandtable/sandtable/env/internal/cond"
	"github.com/sandtable/sandtable/env/kit/table"
)

// ZoneRadius is that of a Fire Zone (E7).
const ZoneRadius = 6 * inch

// A choice is the weapon that a model is told to fire: an index on its card, or one of these.
type choice int8

const (
	anyWeapon choice = -1
	holdFire  choice = -2
)

func InZone(m *Model, centre table.Point) bool { return m.At.Within(centre, ZoneRadius+m.Radius) }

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
		if other == u || !other.Present() || !other.Box.Grow(ZoneRadius).Contains(centre) {
			continue
		}
		for j := other.First; j < other.First+other.Alive; j++ {
			if m := &s.Models[j]; InZone(m, centre) {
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
		fires = fires || seen != Blocked && (!v.reaction || t.Unit == s.Active)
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

// Record notes a firer's die, unless it is a natural 1 (E11).
func (v *Volley) Record(firer, natural int) {
	if natural > 1 {
		v.Shots = append(v.Shots, Shot{natural + v.Firers[firer].Bonus, firer, Waits})
	}
}

// Allot gives out the dice, but for spare ones that the firer has a real choice over (E11).
func (s *State) Allot(v *Volley) {
	v.allocate()
	v.Waiting = s.spareDiceMatter(v)
	if !v.Waiting {
		s.placeSpareDice(v)
	}
}

// allocate gives each die, from the highest down, to the nearest model without
// one that its firer can attack. The rest are spare (E11).
func (v *Volley) allocate() {
	for i := 1; i < len(v.Shots); i++ {
		for j := i; j > 0 && v.Shots[j].Total > v.Shots[j-1].Total; j-- {
			v.Shots[j], v.Shots[j-1] = v.Shots[j-1], v.Shots[j]
		}
	}
	for i := range v.Shots {
		for t, seen := range v.Row(v.Shots[i].Firer) {
			if seen != Blocked && !v.Targets[t].Taken {
				v.Shots[i].Target, v.Targets[t].Taken = t, true
				break
			}
		}
	}
}

// doomed reports whether the dice that a target has been given are sure to destroy it.
func (s *State) doomed(v *Volley, target int) bool {
	left := s.Models[v.Targets[target].Model].Left
	for _, shot := range v.Shots {
		if shot.Target == target && s.EffectOf(v, shot.Total, shot.Firer, target) == Kills {
			left--
		}
	}
	return left <= 0
}

// harms reports whether a spare die could take a Hit from a target.
func (s *State) harms(v *Volley, spare Shot, target int) bool {
	return s.EffectOf(v, spare.Total, spare.Firer, target) != Harmless && !s.doomed(v, target)
}

// spareDiceMatter reports whether the firer has a real choice: a spare die could
// harm either of two models, or harm a friend and need not, or tip the
// suppression of one unit and could go to another (E11).
func (s *State) spareDiceMatter(v *Volley) bool {
	for _, spare := range v.Shots {
		if spare.Target != Waits {
			continue
		}
		options, harmed, friend, tips, units, last := 0, 0, false, false, 0, -1
		for t, seen := range v.Row(spare.Firer) {
			if seen == Blocked {
				continue
			}
			u := &s.Units[v.Targets[t].Unit]
			options++
			if s.harms(v, spare, t) {
				harmed++
				friend = friend || u.Side == s.Units[v.Unit].Side
			}
			if u.ID != last {
				units, last = units+1, u.ID
				tips = tips || s.Suppression(v, u, true) != s.Suppression(v, u, false)
			}
		}
		if harmed > 1 || friend && options > 1 || tips && units > 1 {
			return true
		}
	}
	return false
}

// placeSpareDice gives each spare die to the one model that it can harm, or else to the nearest.
func (s *State) placeSpareDice(v *Volley) {
	for i, spare := range v.Shots {
		if spare.Target != Waits {
			continue
		}
		best := Waits
		for t, seen := range v.Row(spare.Firer) {
			if seen != Blocked && (best == Waits || s.harms(v, spare, t)) {
				best = t
			}
		}
		v.Shots[i].Target = best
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
	case counted < u.Alive || s.Armoured(u):
		return 0
	case double && (!s.Strict || counted >= 2*u.Alive):
		return ActionsPerTurn - u.Suppressed
	}
	return min(1, ActionsPerTurn-u.Suppressed)
}

// Armoured reports whether a unit is never suppressed. Its models are all Armoured, or none is.
func (s *State) Armoured(u *Unit) bool { return u.Cards[0].Armoured }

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
