package table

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
