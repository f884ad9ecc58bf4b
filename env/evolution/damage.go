package evolution

import (
	"github.com/sandtable/sandtable/env"
	"github.com/sandtable/sandtable/env/internal/table"
)

// scores returns the Target and Kill of a model against an attack from a point (E8, E9).
func (s *state) scores(m *model, from point, seen sight) (target, kill int) {
	weakness := m.weakness(from)
	target, kill = m.target-weakness, m.kill-weakness
	switch seen {
	case obscured:
		return target + 1, kill
	case covered:
		return target + s.Cover, kill + s.Cover
	}
	return target, kill
}

// weakness is how much lower an Armoured model's scores are from a point.
func (m *model) weakness(from point) int {
	if !m.armoured {
		return 0
	}
	return arcWeakness(m.facing, from.Sub(m.at))
}

// arcWeakness is how much lower Armoured scores are from an offset.
func arcWeakness(facing table.Angle, offset point) int {
	switch facing.Arc(offset) {
	case table.Front:
		return 0
	case table.Rear:
		return 2
	default:
		return 1
	}
}

// An effect is what a die's total does to a model.
type effect uint8

const (
	harmless effect = iota
	forcesSave
	kills
)

// effectOf returns what a total from one of a volley's firers does to one of its targets (E13).
func (s *state) effectOf(v *volley, total, firer, target int) effect {
	toHit, toKill := s.scoresIn(v, firer, target)
	switch {
	case total >= toKill:
		return kills
	case total >= toHit:
		return forcesSave
	}
	return harmless
}

func (s *state) scoresIn(v *volley, firer, target int) (toHit, toKill int) {
	return s.scores(&s.models[v.targets[target].model], s.models[v.firers[firer].model].at, s.sightIn(v, firer, target))
}

// wound resolves the volley's dice in order (E13). The dead stay in their places until they are buried.
func (s *state) wound(v *volley, dice env.Dice, log *env.Log) {
	for _, shot := range v.shots {
		m := &s.models[v.targets[shot.target].model]
		if m.left == 0 {
			continue
		}
		result := s.effectOf(v, shot.total, shot.firer, shot.target)
		s.noteShot(log, v, shot, result)
		switch result {
		case kills:
			s.hurt(m, 1, v.unit, log)
			s.noteWound(log, m)
		case forcesSave:
			s.save(m, v.firers[shot.firer].piercing, dice, log)
		}
	}
	s.tellDamage(log, v)
}

// save takes a Hit from a model, for the volley in hand, unless a D6 reaches its
// Save. No die is rolled where none could (E13).
func (s *state) save(m *model, piercing int, dice env.Dice, log *env.Log) {
	need, rolled := saveNeeded(m.card, piercing), 0
	if need < noSave {
		rolled = dice.Roll(6, "save")
	}
	if rolled < need {
		s.hurt(m, 1, s.volley.unit, log)
	}
	s.noteSave(log, m, rolled, need)
}

func saveNeeded(c *card, piercing int) int { return min(c.save+piercing, noSave) }

// buryTargets buries the dead of every unit that a volley attacked.
func (s *state) buryTargets(v *volley, dice env.Dice, log *env.Log) {
	for _, t := range v.targets {
		s.bury(&s.units[t.unit], dice, log)
	}
}

// bury removes a unit's dead, with what follows for its command and their passengers.
func (s *state) bury(u *unit, dice env.Dice, log *env.Log) {
	members, leader, living := s.members(u), u.leader, 0
	u.leader = -1
	for i := range members {
		if members[i].left > 0 {
			if i == leader {
				u.leader = living
			}
			members[living], members[i] = members[i], members[living]
			living++
		}
	}
	if living == u.alive {
		return
	}
	u.alive = living
	s.measure(u)
	switch {
	case living == 0:
		*u = unit{muster: u.muster, id: u.id, side: u.side, first: u.first, leader: -1, place: destroyed}
		s.tellDestroyed(log, u)
	case leader >= 0 && u.leader < 0:
		s.loseLeader(u, log)
	}
	for _, dead := range members[living:] {
		s.standing[u.side]--
		s.lost[u.side] += dead.points
		if dead.seats > 0 {
			s.bailOut(dead, dice, log)
		}
	}
}
