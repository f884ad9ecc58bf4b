package table

// A Segment is a straight line between two points: a sight line, an edge or a
// leg of a path.
type Segment struct {
	A, B Point
}

// Bounds returns the smallest box that holds the segment.
func (s Segment) Bounds() Box { return Box{s.A, s.A}.With(s.B) }

// Closest returns the point of the segment nearest to p, to the nearest hundredth.
func (s Segment) Closest(p Point) Point {
	along := s.B.Sub(s.A)
	switch t, whole := along.Dot(p.Sub(s.A)), along.Dot(along); {
	case t <= 0:
		return s.A
	case t >= whole:
		return s.B
	default:
		return s.A.Add(along.Scale(t, whole))
	}
}

// Nearer reports whether any of the segment is less than a distance from p:
// whether it cuts the circle there, or a base that slides along it would hit p.
func (s Segment) Nearer(p Point, distance Length) bool {
	along, offset := s.B.Sub(s.A), p.Sub(s.A)
	t := along.Dot(offset)
	if t <= 0 {
		return offset.Dot(offset) < distance.Squared()
	}
	whole := along.Dot(along)
	if t >= whole {
		return p.Dist2(s.B) < distance.Squared()
	}
	aside := along.Cross(offset)
	return aside*aside < distance.Squared()*whole
}

// Trim returns the segment without a length at each end, and whether any is left.
func (s Segment) Trim(fromA, fromB Length) (Segment, bool) {
	if s.A.Within(s.B, fromA+fromB) {
		return Segment{}, false
	}
	return Segment{s.A.Towards(s.B, fromA), s.B.Towards(s.A, fromB)}, true
}

// A Circle is a round base or zone.
type Circle struct {
	Centre Point
	Radius Length
}

// Contains reports whether a point is in the circle or on its edge.
func (c Circle) Contains(p Point) bool { return c.Centre.Within(p, c.Radius) }

// Overlaps reports whether two circles share more than a point.
func (c Circle) Overlaps(d Circle) bool {
	return c.Centre.Dist2(d.Centre) < (c.Radius + d.Radius).Squared()
}

// Within reports whether the gap between two circles is at most a distance.
func (c Circle) Within(d Circle, distance Length) bool {
	return c.Centre.Within(d.Centre, c.Radius+d.Radius+distance)
}
