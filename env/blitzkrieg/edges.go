package blitzkrieg

import (
	"math"

	"github.com/sandtable/sandtable/env/internal/table"
)

// A front is the Attacker's edge (Z2). The rim of the table is eight half sides,
// anticlockwise from the south-west corner, and a front is two that adjoin.
type front uint8

const halfSides = 8

var frontNames = []string{"south", "south-east", "east", "north-east", "north", "north-west", "west", "south-west"}

// rim returns the point at which a half side starts.
func (l *landscape) rim(i int) point {
	halves := [halfSides]point{{}, {X: 1}, {X: 2}, {X: 2, Y: 1}, {X: 2, Y: 2}, {X: 1, Y: 2}, {Y: 2}, {Y: 1}}[i%halfSides]
	return point{X: l.size.X * halves.X / 2, Y: l.size.Y * halves.Y / 2}
}

func (l *landscape) halfSide(i int) table.Segment { return table.Segment{A: l.rim(i), B: l.rim(i + 1)} }

// A stretch is a set of half sides.
type stretch uint8

const wholeRim = ^stretch(0)

func (r stretch) has(i int) bool { return r>>i&1 != 0 }

func (f front) stretch() stretch { return 1<<f | 1<<((f+1)%halfSides) }

func (f front) isCorner() bool { return f%2 == 1 }

// nearestOn returns the point of a stretch that is nearest to another.
func (l *landscape) nearestOn(r stretch, p point) point {
	best, least := point{X: -table.MaxLength, Y: -table.MaxLength}, int64(math.MaxInt64)
	for i := range halfSides {
		if r.has(i) {
			if q := l.halves[i].Clamp(p); q.Dist2(p) < least {
				best, least = q, q.Dist2(p)
			}
		}
	}
	return best
}

func (l *landscape) isOn(r stretch, p point) bool { return l.nearestOn(r, p) == p }

// depth returns the distance from the Attacker's edge.
func (s *state) depth(p point) length { return s.nearestOn(s.front.stretch(), p).Dist(p) }

// inZone reports whether a point is in the Defender's zone (Z2).
func (s *state) inZone(p point) bool { return s.table().Contains(p) && s.depth(p) >= 20*cm }

// halfway returns the line that halves the table, with the Defender's half on its left.
// For a corner it is the diagonal (Z4).
func (s *state) halfway() table.Segment {
	return table.Segment{A: s.rim(int(s.front) + 7), B: s.rim(int(s.front) + 3)}
}

func (s *state) inDefendersHalf(p point) bool {
	line := s.halfway()
	return s.table().Contains(p) && line.B.Sub(line.A).Cross(p.Sub(line.A)) >= 0
}
