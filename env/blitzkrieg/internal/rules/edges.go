package rules

import (
	"math"
	"slices"

	"github.com/sandtable/sandtable/env"
	"github.com/sandtable/sandtable/env/internal/cond"
	"github.com/sandtable/sandtable/env/kit/table"
)

// A Front is the Attacker's edge (Z2). The rim of the table is eight half sides,
// anticlockwise from the south-west corner, and a front is two that adjoin.
type Front uint8

const HalfSides = 8

var FrontNames = []string{"south", "south-east", "east", "north-east", "north", "north-west", "west", "south-west"}

// Rim returns the point at which a half side starts.
func (l *Landscape) Rim(i int) table.Point {
	halves := [HalfSides]table.Point{
		{}, {X: 1}, {X: 2}, {X: 2, Y: 1}, {X: 2, Y: 2}, {X: 1, Y: 2}, {Y: 2}, {Y: 1},
	}[i%HalfSides]
	return table.Point{X: l.Table.Max.X * halves.X / 2, Y: l.Table.Max.Y * halves.Y / 2}
}

func (l *Landscape) HalfSide(i int) table.Segment { return table.Segment{A: l.Rim(i), B: l.Rim(i + 1)} }

// A Stretch is a set of half sides.
type Stretch uint8

const WholeRim = ^Stretch(0)

func (r Stretch) Has(i int) bool { return r>>i&1 != 0 }

func (f Front) Stretch() Stretch { return 1<<f | 1<<((f+1)%HalfSides) }

func (f Front) IsCorner() bool { return f%2 == 1 }

// NearestOn returns the point of a stretch that is nearest to another.
func (l *Landscape) NearestOn(r Stretch, p table.Point) table.Point {
	best, least := table.Point{X: -table.MaxLength, Y: -table.MaxLength}, int64(math.MaxInt64)
	for i := range HalfSides {
		if r.Has(i) {
			if q := l.halves[i].Clamp(p); q.Dist2(p) < least {
				best, least = q, q.Dist2(p)
			}
		}
	}
	return best
}

func (l *Landscape) IsOn(r Stretch, p table.Point) bool { return l.NearestOn(r, p) == p }

// Depth returns the distance from the Attacker's edge.
func (s *State) Depth(p table.Point) table.Length { return s.NearestOn(s.Front.Stretch(), p).Dist(p) }

// InZone reports whether a point is in the Defender's zone (Z2).
func (s *State) InZone(p table.Point) bool { return s.Table.Contains(p) && s.Depth(p) >= s.NoMansLand }

// Halfway returns the line that halves the table, with the Defender's half on its left.
// For a corner it is the diagonal (Z4).
func (s *State) Halfway() table.Segment {
	return table.Segment{A: s.Rim(int(s.Front) + 7), B: s.Rim(int(s.Front) + 3)}
}

func (s *State) InDefendersHalf(p table.Point) bool {
	line := s.Halfway()
	return s.Table.Contains(p) && line.B.Sub(line.A).Cross(p.Sub(line.A)) >= 0
}

var errEdgeBarred = env.Refuse("Z2", "the scenario does not allow that kind of edge")

// checkEdge holds a front to the kinds that the scenario allows. A square table's sides are both long and short.
func (s *State) checkEdge(f Front) *env.Refusal {
	along, across := s.HalfSide(int(f)).Length(), s.HalfSide(int(f)+2).Length()
	allows := func(kind string) bool { return len(s.edges) == 0 || slices.Contains(s.edges, kind) }
	if f.IsCorner() {
		return unless(allows("corner"), errEdgeBarred)
	}
	return unless(along >= across && allows("long") || along <= across && allows("short"), errEdgeBarred)
}

// EdgeBehind returns where a course came over the rim, given a point on it and its direction.
func (l *Landscape) EdgeBehind(at, direction table.Point) table.Point {
	// The course is taken back by the least of these fractions of its direction.
	back, whole := int64(1), int64(0)
	for _, axis := range [...][3]table.Length{{at.X, direction.X, l.Table.Max.X}, {at.Y, direction.Y, l.Table.Max.Y}} {
		room, step := int64(cond.If(axis[1] > 0, axis[0], axis[2]-axis[0])), int64(axis[1].Abs())
		if step > 0 && room*whole < back*step {
			back, whole = room, step
		}
	}
	return l.NearestOn(WholeRim, at.Sub(direction.Scale(back, max(whole, 1))))
}
