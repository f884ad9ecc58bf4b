package table

import (
	"errors"
	"slices"
)

// A Polygon is a convex shape, with its corners anticlockwise. No method keeps
// or allocates one, so a slice of an array on the stack will do.
type Polygon []Point

// Rectangle returns the corners of a rectangle with a facing: front right, front
// left, rear left, rear right. So edge i of the polygon lies in Arc(i).
func Rectangle(centre Point, width, depth Length, facing Angle) [4]Point {
	right, left := facing.Rotate(Point{depth / 2, -width / 2}), facing.Rotate(Point{depth / 2, width / 2})
	return [4]Point{centre.Add(right), centre.Add(left), centre.Sub(right), centre.Sub(left)}
}

// NewPolygon returns the polygon with these corners, which may run either way round.
func NewPolygon(corners []Point) (Polygon, error) {
	if len(corners) < 3 {
		return nil, errors.New("a shape needs three corners or more")
	}
	g := Polygon(slices.Clone(corners))
	if g[1].Sub(g[0]).Cross(g[2].Sub(g[0])) < 0 {
		slices.Reverse(g)
	}
	for i := range g {
		edge := g.Edge(i)
		for j := 2; j < len(g); j++ {
			if edge.B.Sub(edge.A).Cross(g[(i+j)%len(g)].Sub(edge.A)) <= 0 {
				return nil, errors.New("the corners must go in order round a convex shape, with no three in line")
			}
		}
	}
	return g, nil
}

// Edge returns the edge from corner i to the next.
func (g Polygon) Edge(i int) Segment {
	if i+1 == len(g) {
		return Segment{g[i], g[0]}
	}
	return Segment{g[i], g[i+1]}
}

// Bounds returns the smallest box that holds the polygon.
func (g Polygon) Bounds() Box {
	box := Box{g[0], g[0]}
	for _, corner := range g[1:] {
		box = box.With(corner)
	}
	return box
}

// Contains reports whether a point is inside the polygon or on its edge.
func (g Polygon) Contains(p Point) bool {
	a := g[len(g)-1]
	for _, b := range g {
		if b.Sub(a).Cross(p.Sub(a)) < 0 {
			return false
		}
		a = b
	}
	return true
}

// Cuts reports whether a segment passes through the polygon's inside. One that
// only grazes an edge or a corner does not.
func (g Polygon) Cuts(s Segment) bool {
	// Corners are taken from the segment's start. Each of left, right and behindAll is
	// negative if it holds: gathering signs costs less than a branch for each edge.
	var left, right, behindAll int64 = 0, 0, -1
	along, a := s.B.Sub(s.A), g[len(g)-1].Sub(s.A)
	aSide := along.Cross(a)
	for _, corner := range g {
		b := corner.Sub(s.A)
		// An end is behind the edge from a to b if its figure here is negative.
		bSide, start := along.Cross(b), b.Cross(a)
		behindAll &= start | (start + bSide - aSide)
		left, right, a, aSide = left|-bSide, right|bSide, b, bSide
	}
	return behindAll&left&right < 0 || s.A == s.B && behindAll < 0
}

// Closest returns the point of the polygon nearest to p, which is p if that is inside.
func (g Polygon) Closest(p Point) Point {
	if g.Contains(p) {
		return p
	}
	best := g[0]
	for i := range g {
		if q := g.Edge(i).Closest(p); q.Dist2(p) < best.Dist2(p) {
			best = q
		}
	}
	return best
}

// Nearer reports whether a point is inside the polygon or less than a distance
// from it: whether a round base there overlaps it.
func (g Polygon) Nearer(p Point, distance Length) bool {
	inside := true
	a := g[len(g)-1]
	for _, b := range g {
		// Only an edge that faces p can be the nearest.
		if b.Sub(a).Cross(p.Sub(a)) < 0 {
			if (Segment{a, b}).Nearer(p, distance) {
				return true
			}
			inside = false
		}
		a = b
	}
	return inside
}

// Stops reports whether a round base that slides along a segment would overlap
// the polygon on the way.
func (g Polygon) Stops(s Segment, radius Length) bool {
	if g.Cuts(s) || g.Nearer(s.B, radius) {
		return true
	}
	for _, corner := range g {
		if s.Nearer(corner, radius) {
			return true
		}
	}
	return g.Nearer(s.A, radius)
}

// Overlaps reports whether two polygons share more than an edge or a corner.
func (g Polygon) Overlaps(h Polygon) bool { return !g.separates(h) && !h.separates(g) }

// separates reports whether all of h is outside one of g's edges.
func (g Polygon) separates(h Polygon) bool {
	a := g[len(g)-1]
edges:
	for _, b := range g {
		from, edge := a, b.Sub(a)
		a = b
		for _, corner := range h {
			if edge.Cross(corner.Sub(from)) > 0 {
				continue edges
			}
		}
		return true
	}
	return false
}

// NearerPolygon reports whether two polygons overlap or are less than a distance apart.
func (g Polygon) NearerPolygon(h Polygon, distance Length) bool {
	return g.Overlaps(h) ||
		slices.ContainsFunc(h, func(corner Point) bool { return g.Nearer(corner, distance) }) ||
		slices.ContainsFunc(g, func(corner Point) bool { return h.Nearer(corner, distance) })
}
