package rules

import (
	"github.com/sandtable/sandtable/env"
	"github.com/sandtable/sandtable/env/kit/table"
)

// Scores returns the Target and Kill of a model against an attack from a point (E8, E9).
func (s *State) Scores(m *Model, from table.Point, seen Sight) (target, kill int) {
	weakness := m.Weakness(from)
	target, kill = m.Target-weakness, m.Kill-weakness
	switch seen {
	case Obscured:
		return target + s.Obscuring, kill
	case Covered:
		return target + s.Cover, kill + s.Cover
	}
	return target, kill
}

// Weakness is how much lower an Armoured model's scores are from a point.
func (m *Model) Weakness(from table.Point) int {
	if !m.Armoured {
		return 0
	}
	return ArcWeakness(m.Facing, from.Sub(m.At))
}

// ArcWeakness is how much lower Armoured scores are from an offset.
func ArcWeakness(facing table.Angle, offset table.Point) int {
	switch facing.Arc(offset) {
	case table.Front:
		return 0
	case table.Rear:
		return 2
	default:
		return 1
	}
}

// An Effect is what a die's total does to a model.
type Effect uint8

const (
	Harmless Effect = iota
	ForcesSave
	Kills
)

// EffectOf returns what a total from one of a volley's firers does to one of its targets (E13).
func (s *State) EffectOf(v *Volley, total, firer, target int) Effect {
	toHit, toKill := s.ScoresIn(v, firer, target)
	switch {
	case total >= toKill:
		return Kills
	case total >= toHit:
		return ForcesSave
	}
	return Harmless
}

func (s *State) ScoresIn(v *Volley, firer, target int) (toHit, toKill int) {
	return s.Scores(&s.Models[v.Targets[target].Model], s.Models[v.Firers[firer].Model].At, s.SightIn(v, firer, target))
}

// wound resolves the volley's dice in order (E13). The dead stay in their places until they are buried.
func (s *State) wound(v *Volley, dice env.Dice, log *env.Log) {
	for _, shot := range v.Shots {
		m := &s.Models[v.Targets[shot.Target].Model]
		if m.Left == 0 {
			continue
		}
		result := s.EffectOf(v, shot.Total, shot.Firer, shot.Target)
		s.noteShot(log, v, shot, result)
		switch result {
		case Kills:
			s.hurt(m, m.Left, v.Unit, log)
			s.noteWound(log, m)
		case ForcesSave:
			s.save(m, v.Firers[shot.Firer].Piercing, dice, log)
		}
	}
	s.tellDamage(log, v)
}

// save takes a Hit from a model, for the volley in hand, unless a D6 reaches its
// Save. No die is rolled where none could (E13).
func (s *State) save(m *Model, piercing int, dice env.Dice, log *env.Log) {
	need, rolled := SaveNeeded(m.Card, piercing), 0
	if need < NoSave {
		rolled = dice.Roll(6, "save")
	}
	if rolled < need {
		s.hurt(m, 1, s.Volley.Unit, log)
	}
	s.noteSave(log, m, rolled, need)
}

func SaveNeeded(c *Card, piercing int) int { return min(c.Save+piercing, NoSave) }

// buryTargets buries the dead of every unit that a volley attacked.
func (s *State) buryTargets(v *Volley, dice env.Dice, log *env.Log) {
	for _, t := range v.Targets {
		s.bury(&s.Units[t.Unit], dice, log)
	}
}

// bury removes a unit's dead, with what follows for its command and their passengers.
func (s *State) bury(u *Unit, dice env.Dice, log *env.Log) {
	members, leader, living := s.Members(u), u.Leader, 0
	u.Leader = -1
	for i := range members {
		if members[i].Left > 0 {
			if i == leader {
				u.Leader = living
			}
			members[living], members[i] = members[i], members[living]
			living++
		}
	}
	if living == u.Alive {
		return
	}
	u.Alive = living
	s.Measure(u)
	switch {
	case living == 0:
		*u = Unit{
			listing: u.listing, ID: u.ID, Side: u.Side, First: u.First, Leader: -1, Place: Destroyed,
			// The actions that it had still to lose count as lost (W2).
			missed: min(u.missed+u.Suppressed, ActionsPerTurn), fell: true,
		}
		s.tellDestroyed(log, u)
	case leader >= 0 && u.Leader < 0:
		s.loseLeader(u, log)
	}
	for _, dead := range members[living:] {
		s.Living[u.Side]--
		s.Lost[u.Side] += dead.Points
		if dead.Seats > 0 {
			s.bailOut(dead, dice, log)
		}
	}
}

// byNobody is the cause of a loss that no unit inflicted.
const byNobody = -1

// Roster lists the units of both armies.
func (s *State) Roster() []env.Unit {
	units := make([]env.Unit, len(s.Units))
	for i, u := range s.Units {
		units[i] = env.Unit{Seat: u.Side, Name: u.name, Points: u.Points}
	}
	return units
}

// hurt takes Hits from a model. A unit's strength is its points, which each model shares evenly among its Hits.
func (s *State) hurt(m *Model, hits int8, by int, log *env.Log) {
	m.Left -= hits
	if log != nil {
		share := float64(int(hits)*m.Points) / float64(m.Hits*s.UnitOf(m).Points)
		log.Harm = append(log.Harm, env.Harm{By: by, On: int(m.unit), Share: share})
	}
}
