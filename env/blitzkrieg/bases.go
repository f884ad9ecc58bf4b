package blitzkrieg

import (
	"cmp"
	"math"
	"slices"

	"github.com/sandtable/sandtable/env"
	"github.com/sandtable/sandtable/env/internal/table"
)

const (
	// touching is the widest gap between bases that are in contact.
	touching = cm / 10
	// near is the range of firefights, support, objectives and reveals.
	near = 15 * cm
	// spacing is the distance between neighbours in a formation.
	spacing = 7 * cm / 2
)

// nowhere is the bounds of no units.
var nowhere = table.Box{Min: point{X: 4 * table.MaxLength, Y: 4 * table.MaxLength}, Max: point{X: -4 * table.MaxLength, Y: -4 * table.MaxLength}}

// around returns the square that holds all within a distance of a point.
func around(p point, distance length) table.Box { return table.Box{Min: p, Max: p}.Grow(distance) }

// A crowd is room on the stack for the units that a search finds.
type crowd [256]int16

// standingIn returns the units on the table within a box: those of one seat, or of both for [env.Nobody].
func (s *state) standingIn(room *crowd, seat env.Seat, box table.Box) []int16 {
	found := room[:0]
	from, to := 0, len(s.rosters)
	switch seat {
	case attacker:
		to = s.sides[attacker].end
	case defender:
		from = s.sides[defender].first
	}
	for d := from; d < to; d++ {
		if !s.detachments[d].bounds.Meets(box) {
			continue
		}
		r := &s.rosters[d]
		for i, units := 0, s.units[r.first:r.end]; i < len(units); i++ {
			if units[i].place == standing && box.Contains(units[i].at) {
				found = append(found, int16(r.first+i))
			}
		}
	}
	return found
}

// nearest returns a seat's nearest unit within a distance of a point, or none. A bunker is not counted.
func (s *state) nearest(seat env.Seat, p point, within length) int {
	best, least, box := none, within.Squared()+1, around(p, within)
	for d := s.sides[seat].first; d < s.sides[seat].end; d++ {
		if !s.detachments[d].bounds.Meets(box) {
			continue
		}
		if u := s.nearestOf(d, p); u != none && s.units[u].at.Dist2(p) < least {
			best, least = u, s.units[u].at.Dist2(p)
		}
	}
	return best
}

// nearestOf returns a detachment's unit on the table that is nearest to a point, or none.
func (s *state) nearestOf(d int, p point) int {
	best, least, r := none, int64(math.MaxInt64), &s.rosters[d]
	for i, units := 0, s.units[r.first:r.end]; i < len(units); i++ {
		if apart := units[i].at.Dist2(p); apart < least && units[i].place == standing {
			best, least = r.first+i, apart
		}
	}
	return best
}

// onTable reports whether any unit of a detachment stands on the table.
func (s *state) onTable(d int) bool { return s.nearestOf(d, point{}) != none }

// survivors counts a detachment's units, and adds up the Damage Capacity that they have left.
func (s *state) survivors(d int) (units, strength int) {
	for _, u := range s.units[s.rosters[d].first:s.rosters[d].end] {
		if u.place != lost {
			units, strength = units+1, strength+int(u.capacity)
		}
	}
	return units, strength
}

// touches reports whether a unit at a point would be in contact with another.
func (s *state) touches(u int, at point, v int) bool {
	return at.Within(s.units[v].at, s.cards[u].radius+s.cards[v].radius+touching)
}

// fits reports whether a unit can stand at a point: on the table, clear of
// other bases and markers, and on ground that it may enter.
func (s *state) fits(u int, at point) bool {
	impassable, _ := s.cards[u].going()
	return s.vacant(u, at, s.cards[u].radius) && (impassable == 0 || s.groundAt(at)&impassable == 0)
}

// vacant reports whether a base at a point would be on the table, and overlap no marker and no unit but one.
func (s *state) vacant(but int, at point, radius length) bool {
	if !s.table().Contains(at) {
		return false
	}
	box := around(at, radius+largeBase)
	for d := range s.detachments {
		if !s.detachments[d].bounds.Meets(box) {
			continue
		}
		r := &s.rosters[d]
		least := (radius + s.cards[r.first].radius).Squared() // A detachment's bases are of one size.
		for i, units := 0, s.units[r.first:r.end]; i < len(units); i++ {
			if at.Dist2(units[i].at) < least && units[i].place == standing && r.first+i != but {
				return false
			}
		}
	}
	for i := range s.markers {
		if m := &s.markers[i]; m.up && at.Dist2(m.at) < (radius+smallBase).Squared() {
			return false
		}
	}
	return true
}

// put stands a unit on the table, with its passengers.
func (s *state) put(u int, at point) {
	unit, d := &s.units[u], &s.detachments[s.owners[u]]
	unit.at, unit.place, unit.carrier, unit.shelter = at, standing, none, s.groundAt(at).shelter()
	d.bounds = d.bounds.With(at)
	if s.cards[u].transport > 0 {
		for v := s.rosters[s.owners[u]].first; v < s.rosters[s.owners[u]].end; v++ {
			if s.rides(v, u) {
				s.units[v].at = at
			}
		}
	}
}

// tighten shrinks a detachment's bounds to its units.
func (s *state) tighten(d int) {
	bounds := nowhere
	for _, u := range s.units[s.rosters[d].first:s.rosters[d].end] {
		if u.place == standing || u.place == flying {
			bounds = bounds.With(u.at)
		}
	}
	s.detachments[d].bounds = bounds
}

// settle stands a unit at about the nearest place to a point that has room. It is lost only on a full table.
func (s *state) settle(u int, by point) {
	for _, offset := range honeycomb {
		if at := by.Add(offset.Scale(2, 3)); s.fits(u, at) {
			s.put(u, at)
			return
		}
	}
	const pitch = 2 * spacing / 3
	for ring := 4 * pitch; ring < max(s.size.X, s.size.Y); ring += pitch {
		for along := -ring; along < ring; along += pitch {
			for _, offset := range [...]point{{X: along, Y: -ring}, {X: ring, Y: along}, {X: -along, Y: ring}, {X: -ring, Y: -along}} {
				if at := by.Add(offset); s.fits(u, at) {
					s.put(u, at)
					return
				}
			}
		}
	}
	s.lose(u, "finds no room and is lost", none)
}

// honeycomb is the places of a formation, from its middle outwards.
var honeycomb = func() (offsets []point) {
	const rings, rise = 6, spacing * 866 / 1000
	for row := length(-rings); row <= rings; row++ {
		for column := max(-rings, -rings-row); column <= min(rings, rings-row); column++ {
			offsets = append(offsets, point{X: (2*column + row) * spacing / 2, Y: row * rise})
		}
	}
	slices.SortStableFunc(offsets, func(a, b point) int { return cmp.Compare(a.Dot(a), b.Dot(b)) })
	return offsets
}()
