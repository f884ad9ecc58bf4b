package blitzkrieg

import (
	"github.com/sandtable/sandtable/env/internal/phrase"
	"github.com/sandtable/sandtable/env/internal/table"
)

const (
	// A war engine has one turn of up to freeTurn in a move, and pays turnCost for each other (C14).
	freeTurn       table.Angle = 45
	turnCost                   = 5 * cm
	longestReverse             = 5 * cm
	repairNeeds                = 4
)

// hitEngine takes a point of Damage Capacity off a war engine or a bunker, and rolls for a critical hit.
func (s *state) hitEngine(u, by int) {
	unit, before := &s.units[u], s.units[u].capacity
	unit.capacity--
	effect, doomed := "", false
	if unit.capacity > 0 && s.d6("critical") == 6 {
		effect, doomed = s.critical(u)
	}
	unit.capacity = max(unit.capacity, 0)
	s.noteHarm(u, int(before-unit.capacity), by)
	if s.log != nil {
		s.tell("damage", "%s is down to Damage Capacity %d%s", s.unitID(u), unit.capacity, effect)
	}
	if doomed || unit.capacity == 0 {
		s.catastrophe(u, by)
	} else {
		s.countLosses(s.owners[u])
	}
}

// critical applies a critical hit, and says what it did and whether it is the end.
func (s *state) critical(u int) (effect string, doomed bool) {
	unit := &s.units[u]
	if s.cards[u].class == bunker {
		return ", with a critical hit", true
	}
	switch roll := s.d6("critical hit") + s.d6("critical hit"); {
	case roll <= 6:
		unit.capacity--
	case roll <= 9:
		unit.flags |= immobilised
		return ", and immobilised", false
	case roll <= 11:
		unit.capacity -= int8(s.roll(3, "critical damage"))
	default:
		return ", with catastrophic damage", true
	}
	return ", after a critical hit", false
}

func (s *state) catastrophe(u, by int) {
	switch {
	case s.cards[u].class == bunker:
		s.lose(u, "is destroyed", by)
	case s.d6("catastrophic damage") <= 4:
		s.lose(u, "is wrecked", by)
	default:
		s.lose(u, "is destroyed", by)
		s.changeMorale(s.seatOf(u).Other(), half(moraleValue(s.cards[u].points)), "a war engine destroyed")
	}
}

// repair rolls for each void shield that is down, and for being immobilised (C7).
func (s *state) repair(d int) {
	for u := s.rosters[d].first; u < s.rosters[d].end; u++ {
		unit, c := &s.units[u], s.cards[u]
		if unit.place == lost {
			continue
		}
		for down := c.shields - int(unit.shields); c.voidShields && down > 0; down-- {
			if s.d6("repair") >= repairNeeds {
				unit.shields++
			}
		}
		if unit.is(immobilised) && s.d6("repair") >= repairNeeds {
			unit.flags &^= immobilised
		}
		if s.log != nil && len(s.rolls) > 0 {
			s.tell("repair", "After repairs %s has %s, and %s", s.unitID(u), phrase.Count(int(unit.shields), "shield"),
				either(unit.is(immobilised), "cannot move", "can move"))
		}
	}
}

// turning returns what it costs a unit to face a bearing.
func (s *state) turning(u int, bearing table.Angle) length {
	if s.cards[u].class != engine {
		return 0
	}
	angle := s.units[u].facing.To(bearing)
	turns := ceilDiv(int(max(angle, -angle)), int(freeTurn))
	if turns > 0 && !s.units[u].is(turned) {
		turns--
	}
	return length(turns) * turnCost
}

func (s *state) face(u int, bearing table.Angle) {
	if unit := &s.units[u]; unit.facing != bearing.Normal() {
		unit.spent += s.turning(u, bearing)
		unit.facing = bearing.Normal()
		unit.flags |= turned
	}
}

// steer turns a war engine on to a leg of its path, unless it can back along it.
func (s *state) steer(u int, leg table.Segment) {
	unit, bearing := &s.units[u], table.Bearing(leg.A, leg.B)
	if unit.facing.To(bearing) == 180 && !unit.is(reversed) && leg.A.Within(leg.B, longestReverse) {
		unit.flags |= reversed
	} else {
		s.face(u, bearing)
	}
}
