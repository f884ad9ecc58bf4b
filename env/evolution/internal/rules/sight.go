package rules

import (
	"github.com/sandtable/sandtable/env/kit/table"
	"github.com/sandtable/sandtable/env/kit/terrain"
)

// A Sight is how well one model sees another. The worst that applies counts (E8, E9).
type Sight uint8

const (
	// Unchecked is clear of terrain, with models on the line yet to be looked for.
	Unchecked Sight = iota
	Plain
	Obscured
	Covered
	Blocked
)

// WallReach is the gap within which a base counts as touching cover (E9).
const WallReach = inch / 4

// An Eye is one end of a line of sight.
type Eye struct {
	At table.Point
	// Through is how far from there cover does not hinder, and touch how near it must be to protect.
	Through, touch table.Length
}

func (m *Model) Eye() Eye { return Eye{m.At, m.SeeThrough(), m.Radius + WallReach} }

// Sight returns what the terrain leaves of a line of sight (E8 to E10).
func (b *field) Sight(from, to Eye) Sight {
	line := table.Segment{A: from.At, B: to.At}
	worst := Unchecked
	for p := range b.Near(line.Bounds(), terrain.Any) {
		if !p.Cuts(line) {
			continue
		}
		worst = max(worst, hinders(p, line, from.Through, to.Through))
		if worst == Blocked {
			break
		}
		if p.Is(GivesCover) && p.Nearer(to.At, to.touch) {
			worst = Covered
		}
	}
	return worst
}

// hinders returns what a piece does to a line that cuts it, cover apart.
func hinders(p *terrain.Piece, line table.Segment, throughA, throughB table.Length) Sight {
	switch {
	case p.Is(Solid):
		return Blocked
	case !p.Is(GivesCover) && p.Is(Low):
		return Obscured
	case !p.Is(GivesCover):
		return Unchecked
	}
	if middle, ok := line.Trim(throughA, throughB); !ok || !p.Shape.Cuts(middle) {
		return Unchecked
	}
	if p.Is(Deep) {
		return Blocked
	}
	return Obscured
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
// base it is as easy to see as that model (E7).
func (s *State) ZoneEye(centre table.Point) Eye {
	for i := range s.Units {
		if u := &s.Units[i]; u.Present() && u.Box.Contains(centre) {
			for _, m := range s.Members(u) {
				if m.At.Within(centre, m.Radius) {
					return Eye{At: centre, Through: m.SeeThrough()}
				}
			}
		}
	}
	return Eye{At: centre}
}
