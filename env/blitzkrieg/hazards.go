package blitzkrieg

// What may befall a unit on its way: markers, Snap Fire, dangerous ground and mines.

import (
	"cmp"
	"slices"

	"github.com/sandtable/sandtable/env/internal/phrase"
	"github.com/sandtable/sandtable/env/internal/table"
)

const snapRange = 10 * cm

// travel takes a unit along one leg, and returns where something halts it, if anything does.
func (s *state) travel(u int, leg table.Segment, first bool) (point, bool) {
	toFirer, snapped := s.snapFireAhead(u, leg)
	toMarker, m := s.markerAhead(u, leg)
	whole, halts := leg, snapped || m != none && s.ask != askRetreat
	if halts {
		leg.B = leg.A.Towards(leg.B, min(toFirer, toMarker))
	}
	if end, halted := s.rollHazards(u, leg, first); halted {
		return end, true
	}
	if m != none && toMarker <= toFirer {
		// A retreat goes on past one marker, and may come near others.
		for ; m != none; _, m = s.markerAhead(u, either(halts, table.Segment{}, leg)) {
			s.markers[m].tripper = int16(u)
		}
	} else if snapped {
		s.units[u].at = leg.B
		s.snapFire(u, whole, toFirer)
	}
	return leg.B, halts
}

// markerAhead returns the first marker that an attacking unit comes within 15 cm of, or none, and how soon (C11).
func (s *state) markerAhead(u int, leg table.Segment) (length, int) {
	soonest, found := 2*table.MaxLength, none
	for i := range s.markers {
		if m := &s.markers[i]; m.up && m.tripper == none && s.seatOf(u) == attacker {
			if after, meets := (table.Circle{Centre: m.at, Radius: near}).Entry(leg); meets && after < soonest {
				soonest, found = after, i
			}
		}
	}
	return soonest, found
}

// snapsAt reports whether an enemy would Snap Fire at a unit on a leg, and how far along it.
func (s *state) snapsAt(firer int16, leg table.Segment) (length, bool) {
	if s.cards[firer].class == bunker {
		return 0, false
	}
	return table.Circle{Centre: s.units[firer].at, Radius: snapRange}.Entry(leg)
}

func (s *state) snapFireAhead(u int, leg table.Segment) (soonest length, snapped bool) {
	soonest = 2 * table.MaxLength
	if s.stage != moving {
		return soonest, false
	}
	var room crowd
	for _, firer := range s.standingIn(&room, s.seatOf(u).Other(), leg.Bounds().Grow(snapRange)) {
		if after, fires := s.snapsAt(firer, leg); fires {
			soonest, snapped = min(soonest, after), true
		}
	}
	return soonest, snapped
}

// snapFire stops a unit, and gives a shot to each enemy that it has come too near at that point of the leg (C4).
func (s *state) snapFire(u int, leg table.Segment, where length) {
	unit := &s.units[u]
	unit.flags |= stopped
	unit.shelter = s.groundAt(unit.at).shelter()
	var rooms [2]crowd
	hitters, needs := rooms[0][:0], s.armour(u)
	for _, firer := range s.standingIn(&rooms[1], s.seatOf(u).Other(), leg.Bounds().Grow(snapRange)) {
		if after, fires := s.snapsAt(firer, leg); fires && after == where && s.d6("snap fire") >= needs {
			hitters = append(hitters, firer)
		}
	}
	if s.log != nil {
		s.tell("snap fire", "Snap Fire stops %s: %s on %d+", s.unitID(u), phrase.Count(len(hitters), "hit"), needs)
	}
	for _, firer := range hitters {
		s.hit(u, shot, s.owners[firer])
	}
}

// rollHazards rolls for the dangerous ground and minefields on a leg, and returns where they stop a unit, if they do.
func (s *state) rollHazards(u int, leg table.Segment, first bool) (point, bool) {
	unit, c := &s.units[u], s.cards[u]
	_, hazards := c.going()
	if s.seatOf(u) == attacker {
		hazards |= minefield
	}
	var room [8]crossing
	list := s.crossings(room[:0], leg, hazards)
	slices.SortStableFunc(list, func(a, b crossing) int { return cmp.Compare(a.after, b.after) })
	for _, x := range list {
		unit.at = leg.A.Towards(leg.B, x.after)
		if x.kind == minefield {
			s.treadOnMines(u)
		} else if (first || !x.inside) && (x.lands || !c.leaps()) && s.d6("dangerous terrain") == 1 {
			s.bogDown(u)
		}
		if unit.place == lost || unit.is(stopped|immobilised) {
			return unit.at, true
		}
	}
	return leg.B, false
}

func (s *state) bogDown(u int) {
	s.units[u].flags |= stopped
	hurt := s.d6("dangerous terrain hit") == 1
	if s.log != nil {
		s.tell("ground", "Dangerous ground stops %s%s", s.unitID(u), either(hurt, ", with a hit", ""))
	}
	if hurt {
		s.hit(u, bare, none)
	}
}

func (s *state) treadOnMines(u int) {
	if s.units[u].is(mined) {
		return
	}
	s.units[u].flags |= mined
	hurt := s.d6("minefield") >= s.cards[u].armour
	if s.log != nil {
		s.tell("mine", "A mine %s %s", either(hurt, "hits", "misses"), s.unitID(u))
	}
	if hurt {
		s.hit(u, bare, none)
	}
}
