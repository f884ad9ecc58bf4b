package blitzkrieg

import (
	"github.com/sandtable/sandtable/env"
	"github.com/sandtable/sandtable/env/internal/table"
)

// margin is how far short of an obstacle a unit stops.
const margin = cm / 10

// barriers returns the ground that a unit cannot cross on its present orders (C4, C12).
func (s *state) barriers(u int) ground {
	c, o := s.cards[u], s.detachments[s.owners[u]].order
	impassable, _ := c.going()
	if c.leaps() {
		return 0
	}
	if c.class != engine && (o == march || o == assault) {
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
		unit.spent += leg.Length()
		if !s.onRoad(leg) {
			unit.flags |= offRoad
		}
	}
	unit.flags = unit.flags&^(loading|unloading) | stirred
	s.put(u, path[len(path)-1])
}
