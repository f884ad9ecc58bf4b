package rules

import (
	"cmp"
	"math"
	"slices"

	"github.com/sandtable/sandtable/env"
	"github.com/sandtable/sandtable/env/internal/cond"
	"github.com/sandtable/sandtable/env/kit/table"
)

const (
	// touching is the widest gap between bases that are in contact.
	touching = Cm / 10
	// Near is how far apart objectives lie, and how near to its marker wire is laid or a detachment revealed.
	Near = 15 * Cm
	// Spacing is the distance between neighbours in a formation.
	Spacing = 7 * Cm / 2
)

// nowhere is the bounds of no units.
var nowhere = table.Box{
	Min: table.Point{X: 4 * table.MaxLength, Y: 4 * table.MaxLength},
	Max: table.Point{X: -4 * table.MaxLength, Y: -4 * table.MaxLength},
}

// A UnitBuffer is room on the stack for the units that a search finds.
type UnitBuffer [256]int16

// standingIn returns the units on the table within a box: those of one seat, or of both for [env.Nobody].
func (s *State) standingIn(room *UnitBuffer, seat env.Seat, box table.Box) []int16 {
	found := room[:0]
	from, to := 0, len(s.Rosters)
	switch seat {
	case Attacker:
		to = s.Sides[Attacker].End
	case Defender:
		from = s.Sides[Defender].First
	}
	for d := from; d < to; d++ {
		if !s.Detachments[d].Bounds.Meets(box) {
			continue
		}
		r := &s.Rosters[d]
		for i, units := 0, s.Units[r.First:r.End]; i < len(units); i++ {
			if units[i].Place == Standing && box.Contains(units[i].At) {
				found = append(found, int16(r.First+i))
			}
		}
	}
	return found
}

// Nearest returns a seat's nearest unit within a distance of a point, or none. A bunker is not counted.
func (s *State) Nearest(seat env.Seat, p table.Point, within table.Length) int {
	best, least, box := None, within.Squared()+1, p.Around(within)
	for d := s.Sides[seat].First; d < s.Sides[seat].End; d++ {
		if !s.Detachments[d].Bounds.Meets(box) {
			continue
		}
		if u := s.NearestOf(d, p); u != None && s.Units[u].At.Dist2(p) < least {
			best, least = u, s.Units[u].At.Dist2(p)
		}
	}
	return best
}

// NearestOf returns a detachment's unit on the table that is nearest to a point, or none.
func (s *State) NearestOf(d int, p table.Point) int {
	best, least, r := None, int64(math.MaxInt64), &s.Rosters[d]
	for i, units := 0, s.Units[r.First:r.End]; i < len(units); i++ {
		if apart := units[i].At.Dist2(p); apart < least && units[i].Place == Standing {
			best, least = r.First+i, apart
		}
	}
	return best
}

// OnTable reports whether any unit of a detachment stands on the table.
func (s *State) OnTable(d int) bool { return s.NearestOf(d, table.Point{}) != None }

// Survivors counts a detachment's units, and adds up the Damage Capacity that they have left.
func (s *State) Survivors(d int) (units, strength int) {
	for _, u := range s.Units[s.Rosters[d].First:s.Rosters[d].End] {
		if u.Place != Lost {
			units, strength = units+1, strength+int(u.Capacity)
		}
	}
	return units, strength
}

// touches reports whether a unit at a point would be in contact with another.
func (s *State) touches(u int, at table.Point, v int) bool {
	return at.Within(s.Units[v].At, s.Cards[u].Radius+s.Cards[v].Radius+touching)
}

// Fits reports whether a unit can stand at a point: on the table, clear of
// other bases and markers, and on ground that it may enter.
func (s *State) Fits(u int, at table.Point) bool {
	impassable, _ := s.Cards[u].Going()
	return s.Vacant(u, at, s.Cards[u].Radius) && (impassable == 0 || s.GroundAt(at)&impassable == 0)
}

// Vacant reports whether a base at a point would be on the table, and overlap no marker and no unit but one.
func (s *State) Vacant(but int, at table.Point, radius table.Length) bool {
	if !s.Table.Contains(at) {
		return false
	}
	box := at.Around(radius + LargeBase)
	for d := range s.Detachments {
		if !s.Detachments[d].Bounds.Meets(box) {
			continue
		}
		r := &s.Rosters[d]
		least := (radius + s.Cards[r.First].Radius).Squared() // A detachment's bases are of one size.
		for i, units := 0, s.Units[r.First:r.End]; i < len(units); i++ {
			if at.Dist2(units[i].At) < least && units[i].Place == Standing && r.First+i != but {
				return false
			}
		}
	}
	for i := range s.Markers {
		if m := &s.Markers[i]; m.Up && at.Dist2(m.At) < (radius+SmallBase).Squared() {
			return false
		}
	}
	return true
}

// Put stands a unit on the table, with its passengers.
func (s *State) Put(u int, at table.Point) {
	unit, d := &s.Units[u], &s.Detachments[s.Owners[u]]
	unit.At, unit.Place, unit.Carrier, unit.Shelter = at, Standing, None, ShelterOf(s.GroundAt(at))
	d.Bounds = d.Bounds.With(at)
	if s.Cards[u].Transport > 0 {
		for v, end := s.ridersAmong(u); v < end; v++ {
			if s.Rides(v, u) {
				s.Units[v].At = at
			}
		}
	}
}

// tighten shrinks a detachment's bounds to its units.
func (s *State) tighten(d int) {
	bounds := nowhere
	for _, u := range s.Units[s.Rosters[d].First:s.Rosters[d].End] {
		if u.Place == Standing || u.Place == Flying {
			bounds = bounds.With(u.At)
		}
	}
	s.Detachments[d].Bounds = bounds
}

// settle stands a unit at about the nearest place to a point that has room. It is lost only on a full table.
func (s *State) settle(u int, by table.Point) {
	for _, offset := range FormationOffsets {
		if at := by.Add(offset.Scale(2, 3)); s.Fits(u, at) {
			s.Put(u, at)
			return
		}
	}
	const pitch = 2 * Spacing / 3
	for ring := 4 * pitch; ring < max(s.Table.Max.X, s.Table.Max.Y); ring += pitch {
		for along := -ring; along < ring; along += pitch {
			for _, offset := range [...]table.Point{
				{X: along, Y: -ring}, {X: ring, Y: along}, {X: -along, Y: ring}, {X: -ring, Y: -along},
			} {
				if at := by.Add(offset); s.Fits(u, at) {
					s.Put(u, at)
					return
				}
			}
		}
	}
	s.Lose(u, "finds no room and is lost", None)
}

// FormationOffsets is the places of a formation, from its middle outwards.
var FormationOffsets = func() (offsets []table.Point) {
	const rings, rise = 6, Spacing * 866 / 1000
	for row := table.Length(-rings); row <= rings; row++ {
		for column := max(-rings, -rings-row); column <= min(rings, rings-row); column++ {
			offsets = append(offsets, table.Point{X: (2*column + row) * Spacing / 2, Y: row * rise})
		}
	}
	slices.SortStableFunc(offsets, func(a, b table.Point) int { return cmp.Compare(a.Dot(a), b.Dot(b)) })
	return offsets
}()

// Centre returns the middle of a detachment's units. Passengers count only if it has no others on the table.
func (s *State) Centre(d int) table.Point {
	var sum, riding table.Point
	n := 0
	for i, units := 0, s.Units[s.Rosters[d].First:s.Rosters[d].End]; i < len(units); i++ {
		switch u := &units[i]; u.Place {
		case Standing, Entering:
			sum, n = sum.Add(u.At), n+1
		case Aboard:
			riding = u.At
		}
	}
	return cond.If(n == 0, riding, sum.Scale(1, int64(max(n, 1))))
}
