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

// Length returns the length of the segment, rounded up.
func (s Segment) Length() Length { return s.A.Dist(s.B) }

// Entry returns how far along a segment it first meets the polygon, edges
// included, rounded down; and whether it meets it at all.
func (g Polygon) Entry(s Segment) (Length, bool) {
	const whole = 1 << 20
	var in, out int64 = 0, whole
	a := g[len(g)-1]
	for _, b := range g {
		edge := b.Sub(a)
		switch from, to := edge.Cross(s.A.Sub(a)), edge.Cross(s.B.Sub(a)); {
		case from < 0 && to < 0:
			return 0, false
		case from < 0:
			in = max(in, from*whole/(from-to))
		case to < 0:
			out = min(out, from*whole/(from-to))
		}
		a = b
	}
	return Length(int64(s.Length()) * in / whole), in <= out
}

// Entry returns how far along a segment it first cuts into the circle, to within
// a few hundredths, and whether it does. A segment that starts inside enters at
// once if it heads nearer to the centre, and otherwise not at all.
func (c Circle) Entry(s Segment) (Length, bool) {
	along, offset := s.B.Sub(s.A), c.Centre.Sub(s.A)
	if along.Dot(offset) <= 0 || !s.Nearer(c.Centre, c.Radius) {
		return 0, false
	}
	length := int64(s.Length())
	aside := along.Cross(offset) / length
	half := Root(max(c.Radius.Squared()-aside*aside, 0))
	return max(Length(along.Dot(offset)/length)-half, 0), true
}
