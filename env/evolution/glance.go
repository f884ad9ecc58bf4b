package evolution

import "github.com/sandtable/sandtable/env/internal/table"

// A frame is the turned rectangle that stands in for a piece in estimates. Lengths are in hundredths of an inch.
type frame struct {
	// x and y is its middle, cos and sin the direction of its longest edge.
	x, y, cos, sin float32
	// along and across are half its sides.
	along, across float32
}

func frameOf(shape table.Polygon) frame {
	longest := shape.Edge(0)
	for i := range shape {
		if edge := shape.Edge(i); edge.A.Dist2(edge.B) > longest.A.Dist2(longest.B) {
			longest = edge
		}
	}
	angle := table.Bearing(longest.A, longest.B)
	box := spot((-angle).Rotate(shape[0]))
	for _, corner := range shape {
		box = box.With((-angle).Rotate(corner))
	}
	middle, sides, way := angle.Rotate(box.Centre()), box.Max.Sub(box.Min), angle.Step(table.MaxLength)
	return frame{
		float32(middle.X), float32(middle.Y), float32(way.X) / float32(table.MaxLength), float32(way.Y) / float32(table.MaxLength),
		float32(sides.X) / 2, float32(sides.Y) / 2,
	}
}

// clip returns the shares of a line, from x,y on by dx,dy, at which it enters and
// leaves the frame. If it misses, it leaves no later than it enters.
func (f *frame) clip(x, y, dx, dy float32) (enter, leave float32) {
	x, y = x-f.x, y-f.y
	// The small addend keeps a line along an edge from dividing by zero.
	perAlong, perAcross := 1/(dx*f.cos+dy*f.sin+1e-3), 1/(dy*f.cos-dx*f.sin+1e-3)
	along, halfAlong := -(x*f.cos+y*f.sin)*perAlong, f.along*magnitude(perAlong)
	across, halfAcross := (x*f.sin-y*f.cos)*perAcross, f.across*magnitude(perAcross)
	return max(along-halfAlong, across-halfAcross, 0), min(along+halfAlong, across+halfAcross, 1)
}

// glance estimates how two units, a distance in inches apart, see each other
// from their centres. It allows for models nearer to the edge of cover than the centre is.
func (g *ground) glance(a, b point, distance float32, aCard, bCard *card) (ofA, ofB sight) {
	const slack = inch * 3 / 4
	x, y, dx, dy, whole := float32(a.X), float32(a.Y), float32(b.X-a.X), float32(b.Y-a.Y), distance*float32(inch)
	for p := range g.near(table.Segment{A: a, B: b}.Bounds()) {
		enter, leave := p.frame.clip(x, y, dx, dy)
		if leave <= enter {
			continue
		}
		inWay := leave*whole > float32(aCard.seeThrough()+slack) && (1-enter)*whole > float32(bCard.seeThrough()+slack)
		if p.solid || p.deep && inWay {
			return blocked, blocked
		}
		if p.low && (inWay || !p.cover) {
			ofA, ofB = max(ofA, obscured), max(ofB, obscured)
		}
		if p.cover && enter*whole < float32(aCard.radius+2*wallReach) {
			ofA = covered
		}
		if p.cover && (1-leave)*whole < float32(bCard.radius+2*wallReach) {
			ofB = covered
		}
	}
	return ofA, ofB
}
