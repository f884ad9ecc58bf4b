package rules

import (
	"github.com/sandtable/sandtable/env/internal/cond"
	"github.com/sandtable/sandtable/env/kit/phrase"
	"github.com/sandtable/sandtable/env/kit/table"
)

const (
	// A war engine has one turn of up to freeTurn in a move, and pays turnCost for each other (C14).
	freeTurn       table.Angle = 45
	turnCost                   = 5 * Cm
	longestReverse             = 5 * Cm
	repairNeeds                = 4
)

// hitEngine takes a point of Damage Capacity off a war engine or a bunker, and rolls for a critical hit.
func (s *State) hitEngine(u int, b blow, by int) {
	unit, before := &s.Units[u], s.Units[u].Capacity
	unit.Capacity--
	effect, doomed := "", false
	if unit.Capacity > 0 && b != mishap && (b == ray || s.d6("critical") == 6) {
		effect, doomed = s.critical(u)
	}
	unit.Capacity = max(unit.Capacity, 0)
	s.noteHarm(u, int(before-unit.Capacity), by)
	if s.Log != nil {
		s.tell("damage", "%s is down to Damage Capacity %d%s", s.UnitID(u), unit.Capacity, effect)
	}
	if doomed || unit.Capacity == 0 {
		s.catastrophe(u, by)
	} else {
		s.countLosses(s.Owners[u])
	}
}

// critical applies a critical hit, and says what it did and whether it is the end.
func (s *State) critical(u int) (effect string, doomed bool) {
	unit := &s.Units[u]
	if s.Cards[u].Class == Bunker {
		return ", with a critical hit", true
	}
	switch roll := s.d6("critical hit") + s.d6("critical hit"); {
	case roll <= 6:
		unit.Capacity--
	case roll <= 9:
		unit.Flags |= Immobilised
		return ", and immobilised", false
	case roll <= 11:
		unit.Capacity -= int8(s.roll(3, "critical damage"))
	default:
		return ", with catastrophic damage", true
	}
	return ", after a critical hit", false
}

func (s *State) catastrophe(u, by int) {
	switch {
	case s.Cards[u].Class == Bunker:
		s.Lose(u, "is destroyed", by)
	case s.d6("catastrophic damage") <= 4:
		s.Lose(u, "is wrecked", by)
	default:
		s.Lose(u, "is destroyed", by)
		s.changeMorale(s.SeatOf(u).Other(), Half(s.moraleValue(s.Cards[u].Points)), "a war engine destroyed")
	}
}

// repair rolls for each void shield that is down, and for being immobilised (C7).
func (s *State) repair(d int) {
	for u := s.Rosters[d].First; u < s.Rosters[d].End; u++ {
		unit, c := &s.Units[u], s.Cards[u]
		if unit.Place == Lost {
			continue
		}
		for down := c.Shields - int(unit.Shields); c.VoidShields && down > 0; down-- {
			if s.d6("repair") >= repairNeeds {
				unit.Shields++
			}
		}
		if unit.Is(Immobilised) && s.d6("repair") >= repairNeeds {
			unit.Flags &^= Immobilised
		}
		if s.Log != nil && len(s.Rolls) > 0 {
			s.tell("repair", "After repairs %s has %s, and %s", s.UnitID(u), phrase.Count(int(unit.Shields), "shield"),
				cond.If(unit.Is(Immobilised), "cannot move", "can move"))
		}
	}
}

// turning returns what it costs a unit to face a bearing.
func (s *State) turning(u int, bearing table.Angle) table.Length {
	if s.Cards[u].Class != Engine {
		return 0
	}
	angle := s.Units[u].Facing.To(bearing)
	turns := CeilDiv(int(max(angle, -angle)), int(freeTurn))
	if turns > 0 && !s.Units[u].Is(turned) {
		turns--
	}
	return table.Length(turns) * turnCost
}

func (s *State) face(u int, bearing table.Angle) {
	if unit := &s.Units[u]; unit.Facing != bearing.Normal() {
		unit.Spent += s.turning(u, bearing)
		unit.Facing = bearing.Normal()
		unit.Flags |= turned
	}
}

// steer turns a war engine on to a leg of its path, unless it can back along it.
func (s *State) steer(u int, leg table.Segment) {
	unit, bearing := &s.Units[u], table.Bearing(leg.A, leg.B)
	if unit.Facing.To(bearing) == 180 && !unit.Is(reversed) && leg.A.Within(leg.B, longestReverse) {
		unit.Flags |= reversed
	} else {
		s.face(u, bearing)
	}
}
