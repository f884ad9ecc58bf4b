package rules

import (
	"github.com/sandtable/sandtable/env/kit/table"
	"github.com/sandtable/sandtable/env/kit/terrain"
)

// Margin is how far short of an obstacle a unit stops.
const Margin = Cm / 10

// Barriers returns the ground that a unit cannot cross on its present orders (C4, C12).
func (s *State) Barriers(u int) terrain.Traits {
	c, o := s.Cards[u], s.Detachments[s.Owners[u]].Order
	impassable, _ := c.Going()
	if c.leaps() {
		return 0
	}
	if c.Class != Engine && (o == March || o == Assault) {
		impassable |= Razorwire
	}
	return impassable
}

// GroundAhead returns how far along a leg a unit gets before ground stops it, and whether
// any does. It can always leave a piece that it is in.
func (s *State) GroundAhead(u int, leg table.Segment) (table.Length, bool) {
	free, blocked := table.MaxLength*2, false
	if kinds := s.Barriers(u); kinds != 0 {
		for c := range s.Crossings(leg, kinds) {
			if !c.inside {
				free, blocked = min(free, c.after), true
			}
		}
	}
	return free, blocked
}

// Clearance returns the point of a leg at which ground, an enemy or a war engine stops a unit, and whether any does.
func (s *State) Clearance(u int, leg table.Segment) (table.Point, bool) {
	free, blocked := s.GroundAhead(u, leg)
	seat, radius := s.SeatOf(u), s.Cards[u].Radius
	box := leg.Bounds().Grow(radius + LargeBase)
	for d := range s.Detachments {
		r := &s.Rosters[d]
		if !s.Detachments[d].Bounds.Meets(box) || r.Seat == seat && r.Class == Troops {
			continue
		}
		for v := r.First; v < r.End; v++ {
			if other := &s.Units[v]; box.Contains(other.At) && other.Place == Standing && v != u {
				after, meets := table.Circle{Centre: other.At, Radius: radius + s.Cards[v].Radius}.Entry(leg)
				if meets && !s.vaults(u, v, leg.B) {
					free, blocked = min(free, after), true
				}
			}
		}
	}
	if !blocked {
		return leg.B, false
	}
	return leg.A.Towards(leg.B, max(free-Margin, 0)), true
}

// vaults reports whether jump troops may pass over an enemy: a friend touches it, and they charge to a point (C15).
func (s *State) vaults(u, enemy int, to table.Point) bool {
	return s.Stage == Assaulting && s.Cards[u].Has(JumpPacks) && s.SeatOf(enemy) != s.SeatOf(u) &&
		s.tiedUp(enemy, u) && s.Engaged(u, to)
}

// shorten backs a path up until the unit has room at its end. A path starts where the unit is.
func (s *State) shorten(u int, path []table.Point) []table.Point {
	const step = 3 * Cm / 4
	for last := len(path) - 1; last > 0 && !s.Fits(u, path[last]); last = len(path) - 1 {
		if path[last].Within(path[last-1], step) {
			path = path[:last]
		} else {
			path[last] = path[last].Towards(path[last-1], step)
		}
	}
	return path
}

// walk takes a unit along a clear path, through all that may befall it on the way. It may change the path.
func (s *State) walk(u int, path []table.Point) {
	path = s.shorten(u, path)
	for i := 1; i < len(path); i++ {
		end, halted := s.travel(u, table.Segment{A: path[i-1], B: path[i]}, i == 1, i == len(path)-1)
		if s.Units[u].Place == Lost {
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
func (s *State) arrive(u int, path []table.Point) {
	unit := &s.Units[u]
	if len(path) == 1 {
		unit.At, unit.Shelter = path[0], ShelterOf(s.GroundAt(path[0]))
		return
	}
	for i := 1; i < len(path); i++ {
		leg := table.Segment{A: path[i-1], B: path[i]}
		if s.Cards[u].Class == Engine && leg.A != leg.B {
			s.steer(u, leg)
		}
		unit.Spent += leg.Length()
		if !s.OnRoad(leg) {
			unit.Flags |= offRoad
		}
	}
	unit.Flags = unit.Flags&^(loading|unloading) | Moved
	s.Put(u, path[len(path)-1])
}
