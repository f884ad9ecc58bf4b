package rules

import (
	"github.com/sandtable/sandtable/env/kit/table"
	"github.com/sandtable/sandtable/env/kit/terrain"
)

// A Sight is how well one model sees another. The worst that applies counts (E8, E9).
type Sight uint8

const (
	// Unchecked is clear of terrain, with smaller models on the line yet to be looked for.
	Unchecked Sight = iota
	Plain
	Obscured
	Covered
	Blocked
)

// WallReach is the gap within which a base counts as touching cover (E9).
const WallReach = inch / 4

// leastBlockingSize is that of the smallest model that can block sight (E8).
const leastBlockingSize = 2

// An Eye is one end of a line of sight.
type Eye struct {
	At table.Point
	// Through is how far from there cover does not hinder, and touch how near it must be to protect.
	Through, touch table.Length
	// size is that of its model, and unit the index of the model's unit.
	size, unit int16
}

func (m *Model) Eye() Eye {
	return Eye{m.At, m.SeeThrough(), m.Radius + WallReach, int16(m.Size), m.unit}
}

// Sight returns how a firer sees a target, past terrain and models that block (E8 to E10).
func (s *State) Sight(from, to Eye) Sight {
	line := table.Segment{A: from.At, B: to.At}
	seen, high := s.pastTallTerrain(line, from, to)
	switch {
	case seen == Blocked || !high && s.hidden(line, from, to):
		return Blocked
	case seen == Covered:
		return Covered
	}
	seen = s.pastLowTerrain(line, from, to)
	if high && seen != Covered {
		return Plain
	}
	return seen
}

// pastTallTerrain returns what woods, ruins, solid pieces and hills leave of a line, and whether an end is on a hill.
func (b *field) pastTallTerrain(line table.Segment, from, to Eye) (seen Sight, high bool) {
	var fromHigh, toHigh, hillBetween bool
	for p := range b.Near(line.Bounds(), Solid|Deep|Hill) {
		switch {
		case p.Is(Hill):
			fromHigh, toHigh = fromHigh || p.Contains(from.At), toHigh || p.Contains(to.At)
			hillBetween = hillBetween || p.Screens(line)
		case !p.Cuts(line):
		case p.Is(Solid) || hinders(p, line, from, to):
			return Blocked, false
		case p.Nearer(to.At, to.touch):
			seen = Covered
		}
	}
	if hillBetween && (!fromHigh || !toHigh) {
		return Blocked, false
	}
	return seen, fromHigh || toHigh
}

// pastLowTerrain returns what walls, hedges, scrub and rough ground do to a line.
func (b *field) pastLowTerrain(line table.Segment, from, to Eye) (seen Sight) {
	for p := range b.Near(line.Bounds(), Low) {
		switch {
		case !p.Cuts(line):
		case p.Nearer(to.At, to.touch):
			return Covered
		case seen != Obscured && hinders(p, line, from, to):
			seen = Obscured
		}
	}
	return seen
}

// hinders reports whether cover lies on a line beyond what its two ends see through (E10).
func hinders(p *terrain.Piece, line table.Segment, from, to Eye) bool {
	middle, ok := line.Trim(from.Through, to.Through)
	return ok && p.Shape.Cuts(middle)
}

// hidden reports whether a model that is larger than both ends, and not of the firer's unit, is on a line (E8).
func (s *State) hidden(line table.Segment, from, to Eye) bool {
	box, size := line.Bounds(), int(max(from.size, to.size))
	for _, id := range s.tall {
		u := &s.Units[id]
		if u.tallest <= size || !u.Present() || id == int(from.unit) || !u.Box.Meets(box) {
			continue
		}
		others := s.Members(u)
		for i := range others {
			if m := &others[i]; m.Size > size && line.Nearer(m.At, m.Radius) {
				return true
			}
		}
	}
	return false
}

// screened reports whether a model outside the firer's unit stands on its line to a target (E8).
func (s *State) screened(firer, target *Model) bool {
	line := table.Segment{A: firer.At, B: target.At}
	box := line.Bounds()
	for i := range s.Units {
		u := &s.Units[i]
		if !u.Present() || u.ID == int(firer.unit) || !u.Box.Meets(box) {
			continue
		}
		others := s.Members(u)
		for j := range others {
			if other := &others[j]; other != target && line.Nearer(other.At, other.Radius) {
				return true
			}
		}
	}
	return false
}

// ZoneEye returns the centre of a Fire Zone as something to see. On a model's
// base it is as easy to see as that model, and on open ground it has Size 1 (E7, E8).
func (s *State) ZoneEye(centre table.Point) Eye {
	for i := range s.Units {
		if u := &s.Units[i]; u.Present() && u.Box.Contains(centre) {
			for _, m := range s.Members(u) {
				if m.At.Within(centre, m.Radius) {
					return Eye{At: centre, Through: m.SeeThrough(), size: int16(m.Size)}
				}
			}
		}
	}
	return Eye{At: centre, Through: inch, size: 1}
}
