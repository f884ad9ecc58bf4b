package rules

import (
	"cmp"
	"slices"

	"github.com/sandtable/sandtable/env/internal/cond"
	"github.com/sandtable/sandtable/env/kit/phrase"
	"github.com/sandtable/sandtable/env/kit/table"
)

// A mineAttack is a minefield, as an index among the works, that has attacked a unit.
type mineAttack struct{ unit, work int16 }

// travel takes a unit along one leg, and returns where something halts it, if anything does.
// The leg may be the first of its move, and the last.
func (s *State) travel(u int, leg table.Segment, first, last bool) (table.Point, bool) {
	toFirer, snapped := s.snapFireAhead(u, leg)
	toMarker, m := s.markerAhead(u, leg)
	whole, halts := leg, snapped || m != None && s.Ask != AskRetreat
	if halts {
		leg.B = leg.A.Towards(leg.B, min(toFirer, toMarker))
	}
	if end, halted := s.rollHazards(u, leg, first, last || halts); halted {
		return end, true
	}
	if m != None && toMarker <= toFirer {
		// A retreat goes on past one marker, and may come near others.
		for ; m != None; _, m = s.markerAhead(u, cond.If(halts, table.Segment{}, leg)) {
			s.Markers[m].Tripper = int16(u)
		}
	} else if snapped {
		s.Units[u].At = leg.B
		s.snapFire(u, whole, toFirer)
	}
	return leg.B, halts
}

// markerAhead returns the first marker that an attacking unit comes too near, or none, and how soon (C11).
func (s *State) markerAhead(u int, leg table.Segment) (table.Length, int) {
	soonest, found := 2*table.MaxLength, None
	for i := range s.Markers {
		if m := &s.Markers[i]; m.Up && m.Tripper == None && s.SeatOf(u) == Attacker {
			after, meets := table.Circle{Centre: m.At, Radius: s.RevealRange}.Entry(leg)
			if meets && after < soonest {
				soonest, found = after, i
			}
		}
	}
	return soonest, found
}

// snapsAt reports whether an enemy would stop a unit on a leg, and how far along it: by Snap Fire, or as a bunker does, short of contact.
func (s *State) snapsAt(firer int16, leg table.Segment) (table.Length, bool) {
	if s.Cards[firer].Class == Bunker {
		return table.Circle{Centre: s.Units[firer].At, Radius: s.Cards[firer].Radius + LargeBase + Cm}.Entry(leg)
	}
	return table.Circle{Centre: s.Units[firer].At, Radius: s.SnapRange}.Entry(leg)
}

func (s *State) snapFireAhead(u int, leg table.Segment) (soonest table.Length, snapped bool) {
	soonest = 2 * table.MaxLength
	if s.Stage != Moving {
		return soonest, false
	}
	var room UnitBuffer
	for _, firer := range s.standingIn(&room, s.SeatOf(u).Other(), leg.Bounds().Grow(s.SnapRange)) {
		if after, fires := s.snapsAt(firer, leg); fires {
			soonest, snapped = min(soonest, after), true
		}
	}
	return soonest, snapped
}

// snapFire stops a unit, and gives a shot to each enemy that it has come too near at that point of the leg (C4).
func (s *State) snapFire(u int, leg table.Segment, where table.Length) {
	unit := &s.Units[u]
	unit.Flags |= stopped
	unit.Shelter = ShelterOf(s.GroundAt(unit.At))
	var rooms [2]UnitBuffer
	hitters, needs, shots := rooms[0][:0], s.Armour(u), 0
	for _, firer := range s.standingIn(&rooms[1], s.SeatOf(u).Other(), leg.Bounds().Grow(s.SnapRange)) {
		after, stops := s.snapsAt(firer, leg)
		if !stops || after != where || s.Cards[firer].Class == Bunker {
			continue
		}
		shots++
		if s.d6("snap fire") >= needs {
			hitters = append(hitters, firer)
		}
	}
	if s.Log != nil && shots > 0 {
		s.tell("snap fire", "Snap Fire stops %s: %s on %d+", s.UnitID(u), phrase.Count(len(hitters), "hit"), needs)
	}
	for _, firer := range hitters {
		s.Hit(u, Shot, s.Owners[firer])
	}
}

// rollHazards rolls for the dangerous ground and minefields on a leg, and returns where they stop a unit, if they do.
func (s *State) rollHazards(u int, leg table.Segment, first, last bool) (table.Point, bool) {
	unit, c := &s.Units[u], s.Cards[u]
	_, hazards := c.Going()
	if s.SeatOf(u) == Attacker {
		hazards |= Minefield
	}
	var room [64]Crossing
	list := room[:0]
	for c := range s.Crossings(leg, hazards) {
		list = append(list, c)
	}
	slices.SortStableFunc(list, func(a, b Crossing) int { return cmp.Compare(a.after, b.after) })
	for _, x := range list {
		unit.At = leg.A.Towards(leg.B, x.after)
		tests := cond.If(c.leaps(), first && x.inside || last && x.lands, first || !x.inside)
		if x.kind == Minefield {
			s.treadOnMines(u, x.work)
		} else if tests && s.d6("dangerous terrain") == 1 {
			s.bogDown(u)
		}
		if unit.Place == Lost || unit.Is(stopped|Immobilised) {
			return unit.At, true
		}
	}
	return leg.B, false
}

func (s *State) bogDown(u int) {
	s.Units[u].Flags |= stopped
	hurt := s.d6("dangerous terrain hit") == 1
	if s.Log != nil {
		s.tell("ground", "Dangerous ground stops %s%s", s.UnitID(u), cond.If(hurt, ", with a hit", ""))
	}
	if hurt {
		s.Hit(u, mishap, None)
	}
}

// treadOnMines has a minefield attack a unit, unless it has in this turn (C11).
func (s *State) treadOnMines(u int, work int16) {
	attack := mineAttack{int16(u), work}
	if slices.Contains(s.Mined, attack) {
		return
	}
	s.Mined = append(s.Mined, attack)
	hurt := s.d6("minefield") >= s.Cards[u].Armour
	if s.Log != nil {
		s.tell("mine", "A mine %s %s", cond.If(hurt, "hits", "misses"), s.UnitID(u))
	}
	if hurt {
		s.Hit(u, Bare, None)
	}
}
