package evolution

import (
	"math"

	"github.com/sandtable/sandtable/env"
)

// zoneRadius is that of a Fire Zone (E7).
const zoneRadius = 6 * inch

// A choice is the weapon that a model is told to fire: an index on its card, or one of these.
type choice int8

const (
	anyWeapon choice = -1
	holdFire  choice = -2
)

func inZone(m *model, centre point) bool { return m.at.Within(centre, zoneRadius+m.radius) }

// aim works out who fires what at whom, for a Fire Zone (E7 to E12). It changes only the volley.
func (s *state) aim(v *volley, u *unit, a action, arms []choice) {
	v.reset(volleyHead{unit: u.id, reaction: s.phase == reacting})
	s.findTargets(v, u, a.at)
	centre, members := s.zoneEye(a.at), s.members(u)
	for i := range members {
		m, told := &members[i], anyWeapon
		if arms != nil {
			told = arms[i]
		}
		if told == holdFire || !s.takesPart(m) || len(m.weapons) == 0 || s.sight(m.eye(), centre) == blocked {
			continue
		}
		// A model tries the action's weapon, and then the others in the order of its card.
		for _, preferred := range [2]bool{true, false} {
			for k, w := range m.weapons {
				if (w == a.with) == preferred && (told == anyWeapon || told == choice(k)) && s.addFirer(v, u.first+i, k) {
					told = holdFire
				}
			}
		}
	}
}

// findTargets lists the models in a Fire Zone, friends included, nearest to the firing unit first (E11, E12).
func (s *state) findTargets(v *volley, u *unit, centre point) {
	s.order = s.order[:0]
	members := s.members(u)
	for i := range s.units {
		other := &s.units[i]
		if other == u || !other.present() || !other.box.Grow(zoneRadius).Contains(centre) {
			continue
		}
		for j := other.first; j < other.first+other.alive; j++ {
			if m := &s.models[j]; inZone(m, centre) {
				s.order = append(s.order, ranked{key: int64(gapTo(members, m.at) - m.radius), index: j})
			}
		}
	}
	sortRanked(s.order)
	for _, r := range s.order {
		v.targets = append(v.targets, target{model: r.index, unit: int(s.models[r.index].unit)})
	}
}

// gapTo returns the distance from a point to the base of the nearest of some models.
func gapTo(models []model, p point) length {
	m := nearest(models, p)
	return m.at.Dist(p) - m.radius
}

// nearest returns the model whose centre is nearest to a point.
func nearest(models []model, p point) *model {
	// The first of the nearest has the least key.
	least := int64(math.MaxInt64)
	for i := range models {
		least = min(least, models[i].at.Dist2(p)<<16|int64(i))
	}
	return &models[uint16(least)]
}

// mayFire reports whether a model's kth weapon can be used now (E6, Slow).
func (s *state) mayFire(m *model, k int) bool {
	w := m.weapons[k]
	return (m.ready || !w.needsReady) && (!w.slow || s.phase != reacting && m.spent&(1<<k) == 0)
}

// bears reports whether a target is within a weapon's range and arcs (E11, E19).
func (w *weapon) bears(m, target *model) bool {
	return m.base().Within(target.base(), w.reach) && (w.arcs == allArcs || w.arcs&(1<<m.facing.Arc(target.at.Sub(m.at))) != 0)
}

// addFirer adds a model with its kth weapon, if that can attack a model in the
// zone: in a reaction, one of the unit that provoked it (E17).
func (s *state) addFirer(v *volley, index, k int) bool {
	m := &s.models[index]
	if !s.mayFire(m, k) {
		return false
	}
	w, from, start, fires := m.weapons[k], m.eye(), len(v.sights), false
	for _, t := range v.targets {
		seen := blocked
		if other := &s.models[t.model]; w.bears(m, other) {
			seen = s.sight(from, other.eye())
		}
		v.sights = append(v.sights, seen)
		fires = fires || seen != blocked && (!v.reaction || t.unit == s.active)
	}
	if !fires {
		v.sights = v.sights[:start]
		return false
	}
	v.firers = append(v.firers, firer{model: index, roll: w.diceOf(m), piercing: w.piercing, weapon: k, double: w.double && s.DoubleSuppression})
	return true
}

// diceOf returns what a model rolls with the weapon (E6).
func (w *weapon) diceOf(m *model) roll {
	if m.ready {
		return w.readyDice
	}
	return w.dice
}

// shoot rolls the aimed volley, and resolves it unless the firer has spare dice to place (E11).
func (s *state) shoot(dice env.Dice, log *env.Log) {
	v := &s.volley
	for i, f := range v.firers {
		m := &s.models[f.model]
		w := m.weapons[f.weapon]
		if w.slow {
			m.spent |= 1 << f.weapon
		}
		for range f.count {
			v.record(i, dice.Roll(f.sides, w.label))
		}
	}
	s.allot(v)
	s.tellShots(log, v)
	if !v.waiting {
		s.resolveShots(dice, log)
	}
}

// record notes a firer's die, unless it is a natural 1 (E11).
func (v *volley) record(firer, natural int) {
	if natural > 1 {
		v.shots = append(v.shots, shot{natural + v.firers[firer].bonus, firer, waits})
	}
}

// allot gives out the dice, but for spare ones that the firer has a real choice over (E11).
func (s *state) allot(v *volley) {
	v.allocate()
	if v.waiting = s.spareDiceMatter(v); !v.waiting {
		s.placeSpareDice(v)
	}
}

// allocate gives each die, from the highest down, to the nearest model without
// one that its firer can attack. The rest are spare (E11).
func (v *volley) allocate() {
	for i := 1; i < len(v.shots); i++ {
		for j := i; j > 0 && v.shots[j].total > v.shots[j-1].total; j-- {
			v.shots[j], v.shots[j-1] = v.shots[j-1], v.shots[j]
		}
	}
	for i := range v.shots {
		for t, seen := range v.row(v.shots[i].firer) {
			if seen != blocked && !v.targets[t].taken {
				v.shots[i].target, v.targets[t].taken = t, true
				break
			}
		}
	}
}

// doomed reports whether the dice that a target has been given are sure to destroy it.
func (s *state) doomed(v *volley, target int) bool {
	left := s.models[v.targets[target].model].left
	for _, shot := range v.shots {
		if shot.target == target && s.effectOf(v, shot.total, shot.firer, target) == kills {
			left--
		}
	}
	return left <= 0
}

// harms reports whether a spare die could take a Hit from a target.
func (s *state) harms(v *volley, spare shot, target int) bool {
	return s.effectOf(v, spare.total, spare.firer, target) != harmless && !s.doomed(v, target)
}

// spareDiceMatter reports whether the firer has a real choice: a spare die could
// harm either of two models, or harm a friend and need not, or tip the
// suppression of one unit and could go to another (E11).
func (s *state) spareDiceMatter(v *volley) bool {
	for _, spare := range v.shots {
		if spare.target != waits {
			continue
		}
		options, harmed, friend, tips, units, last := 0, 0, false, false, 0, -1
		for t, seen := range v.row(spare.firer) {
			if seen == blocked {
				continue
			}
			u := &s.units[v.targets[t].unit]
			if options++; s.harms(v, spare, t) {
				harmed++
				friend = friend || u.side == s.units[v.unit].side
			}
			if u.id != last {
				units, last = units+1, u.id
				tips = tips || s.suppression(v, u, true) != s.suppression(v, u, false)
			}
		}
		if harmed > 1 || friend && options > 1 || tips && units > 1 {
			return true
		}
	}
	return false
}

// placeSpareDice gives each spare die to the one model that it can harm, or else to the nearest.
func (s *state) placeSpareDice(v *volley) {
	for i, spare := range v.shots {
		if spare.target != waits {
			continue
		}
		best := waits
		for t, seen := range v.row(spare.firer) {
			if seen != blocked && (best == waits || s.harms(v, spare, t)) {
				best = t
			}
		}
		v.shots[i].target = best
	}
}

// counted returns the dice that count towards suppressing a unit, and whether
// any counts double. With spare, all that wait count too (E14, W6).
func (v *volley) counted(u *unit, spare bool) (counted int, double bool) {
	for _, shot := range v.shots {
		if shot.target == waits && spare || shot.target != waits && v.targets[shot.target].unit == u.id {
			f := &v.firers[shot.firer]
			counted, double = counted+1+int(bit(f.double)), double || f.double
		}
	}
	return counted, double
}

// suppression returns how many more actions the counted dice cost a unit (E14, W6).
func (s *state) suppression(v *volley, u *unit, spare bool) int8 {
	counted, double := v.counted(u, spare)
	switch {
	case counted < u.alive || s.armoured(u):
		return 0
	case double && (!s.Strict || counted >= 2*u.alive):
		return actionsPerTurn - u.pinned
	}
	return min(1, actionsPerTurn-u.pinned)
}

// armoured reports whether a unit is never suppressed. Its models are all Armoured, or none is.
func (s *state) armoured(u *unit) bool { return u.cards[0].armoured }

// resolveShots applies a volley whose dice all have targets, and lets those shot at react (E13, E14, E17).
func (s *state) resolveShots(dice env.Dice, log *env.Log) {
	v := &s.volley
	firing := &s.units[v.unit]
	s.wound(v, dice, log)
	for t, target := range v.targets {
		u := &s.units[target.unit]
		if !v.reaction && u.side != firing.side && u.mayReact() && v.attackable(t) {
			u.provoked = true
		}
		if v.firstOfUnit(t) {
			lost := s.suppression(v, u, false)
			u.pinned += lost
			s.tellSuppressed(log, u, lost)
		}
	}
	s.buryTargets(v, dice, log)
	if !v.reaction {
		s.provoke(firing)
	}
}

// attackable reports whether any firer could attack a target.
func (v *volley) attackable(target int) bool {
	for i := range v.firers {
		if v.row(i)[target] != blocked {
			return true
		}
	}
	return false
}

// firstOfUnit reports whether a target is the first of its unit in the volley.
func (v *volley) firstOfUnit(target int) bool {
	for _, earlier := range v.targets[:target] {
		if earlier.unit == v.targets[target].unit {
			return false
		}
	}
	return true
}
