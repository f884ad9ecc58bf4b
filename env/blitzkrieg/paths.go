package blitzkrieg

import (
	"cmp"
	"slices"

	"github.com/sandtable/sandtable/env"
	"github.com/sandtable/sandtable/env/internal/table"
)

const (
	snapRange = 10 * cm
	// margin is how far short of an obstacle a unit stops.
	margin = cm / 10
)

// barriers returns the ground that a unit cannot cross on its present orders (C4, C12).
func (s *state) barriers(u int) ground {
	c, o := s.cards[u], s.detachments[s.owners[u]].order
	impassable, _ := c.going()
	if c.leaps() {
		return 0
	} else if c.class != engine && (o == march || o == assault) {
		impassable |= razorwire
	}
	return impassable
}

// groundAhead returns how far along a leg a unit gets before ground stops it, and whether
// any does. It can always leave a piece that it is in.
func (s *state) groundAhead(u int, leg table.Segment) (length, bool) {
	free, blocked := table.MaxLength*2, false
	if kinds := s.barriers(u); kinds != 0 {
		var room [8]crossing
		for _, c := range s.crossings(room[:0], leg, kinds) {
			if !c.inside {
				free, blocked = min(free, c.after), true
			}
		}
	}
	return free, blocked
}

// clearance returns the point of a leg at which ground, an enemy or a war engine stops a unit, and whether any does.
func (s *state) clearance(u int, leg table.Segment) (point, bool) {
	free, blocked := s.groundAhead(u, leg)
	var room crowd
	seat, radius := s.seatOf(u), s.cards[u].radius
	for _, v := range s.standingIn(&room, env.Nobody, leg.Bounds().Grow(radius+largeBase)) {
		if c := s.cards[v]; int(v) != u && (c.class >= engine || s.seatOf(int(v)) != seat) {
			if after, meets := (table.Circle{Centre: s.units[v].at, Radius: radius + c.radius}).Entry(leg); meets {
				free, blocked = min(free, after), true
			}
		}
	}
	if !blocked {
		return leg.B, false
	}
	return leg.A.Towards(leg.B, max(free-margin, 0)), true
}

// shorten backs a path up until the unit has room at its end. A path starts where the unit is.
func (s *state) shorten(u int, path []point) []point {
	const step = 3 * cm / 4
	for last := len(path) - 1; last > 0 && !s.fits(u, path[last]); last = len(path) - 1 {
		if path[last].Within(path[last-1], step) {
			path = path[:last]
		} else {
			path[last] = path[last].Towards(path[last-1], step)
		}
	}
	return path
}

// walk takes a unit along a clear path, through all that may befall it on the way. It may change the path.
func (s *state) walk(u int, path []point) {
	path = s.shorten(u, path)
	for i := 1; i < len(path); i++ {
		end, halted := s.travel(u, table.Segment{A: path[i-1], B: path[i]}, i == 1)
		if s.units[u].place == lost {
			return
		}
		if halted {
			path[i] = end
			path = s.shorten(u, path[:i+1])
		}
	}
	s.arrive(u, path)
}

// arrive puts a unit at the end of a path, and charges it for the distance.
func (s *state) arrive(u int, path []point) {
	unit := &s.units[u]
	if len(path) == 1 {
		unit.at, unit.shelter = path[0], s.groundAt(path[0]).shelter()
		return
	}
	for i := 1; i < len(path); i++ {
		leg := table.Segment{A: path[i-1], B: path[i]}
		if s.cards[u].class == engine && leg.A != leg.B {
			s.steer(u, leg)
		}
		if unit.spent += leg.Length(); !s.onRoad(leg) {
			unit.flags |= offRoad
		}
	}
	unit.flags = unit.flags&^(loading|unloading) | stirred
	s.put(u, path[len(path)-1])
}

// travel takes a unit along one leg, and returns where something halts it, if anything does.
func (s *state) travel(u int, leg table.Segment, first bool) (point, bool) {
	toFirer, snapped := s.snapFireAhead(u, leg)
	toMarker, m := s.markerAhead(u, leg)
	whole, halts := leg, snapped || m != none && s.ask != askRetreat
	if halts {
		leg.B = leg.A.Towards(leg.B, min(toFirer, toMarker))
	}
	if end, halted := s.brave(u, leg, first); halted {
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
		s.tell("snap fire", "Snap Fire stops %s: %s on %d+", s.unitID(u), plural(len(hitters), "hit"), needs)
	}
	for _, firer := range hitters {
		s.hit(u, shot, s.owners[firer])
	}
}

// brave rolls for the dangerous ground and minefields on a leg, and returns where they stop a unit, if they do.
func (s *state) brave(u int, leg table.Segment, first bool) (point, bool) {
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
