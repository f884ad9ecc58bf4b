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

// A bead is how a unit appears to one that fires at it.
type bead struct {
	// gap is the inches from the firers' centre to the nearest target, and depth how far apart the firers stand along it.
	gap, depth float32
	// sighted is the share of the firers who see a target. Of their lines of
	// sight, some shares are obscured and some end in cover.
	sighted, obscured, covered float32
	weakness                   int
}

// provokes reports whether the target is near enough for its actions to provoke the firers (E17).
func (b *bead) provokes() bool { return b.gap-b.depth/2 <= reactionRange.Inches()+0.3 }

// within returns the share of the firers who have a target within a range.
func (b *bead) within(reach length) float32 {
	beyond := reach.Inches() - b.gap
	if magnitude(beyond) > b.depth/2+0.5 {
		return flag(beyond > 0)
	}
	return 0.5 + beyond/(b.depth+1)
}

// sightedShares turns how many of three lines between two units are open into a
// share of firers: one firer, firers at one target, and several of each.
var sightedShares = [3][4]float32{{0, 1, 1, 1}, {0, 0.3, 0.7, 1}, {0, 0.5, 0.85, 1}}

// beads estimates how two units, whose centres are some inches apart, see each
// other: from centre to centre and from wing to wing.
func (g *ground) beads(onA, onB *bead, a, b *pose, distance float32, aCard, bCard *card) {
	line, aWings, bWings := b.at.Sub(a.at), a.wings, b.wings
	if (line.Cross(aWings[0].Sub(aWings[1])) > 0) != (line.Cross(bWings[0].Sub(bWings[1])) > 0) {
		bWings[0], bWings[1] = bWings[1], bWings[0]
	}
	open, lines := 0, 3
	if a.lone() && b.lone() {
		lines = 1
	}
	for i := range lines {
		from, to := a.at, b.at
		if i > 0 {
			from, to = from.Add(aWings[i-1]), to.Add(bWings[i-1])
		}
		if ofA, ofB := g.glance(from, to, aCard, bCard); ofA != blocked {
			open++
			onA.count(ofA)
			onB.count(ofB)
		}
	}
	perInch := 1 / (float32(inch*inch) * (distance + 0.01))
	aDepth, bDepth := magnitude(float32(line.Dot(aWings[0].Sub(aWings[1]))))*perInch, magnitude(float32(line.Dot(bWings[0].Sub(bWings[1]))))*perInch
	gap := distance - (aCard.radius + bCard.radius).Inches()
	onA.gap, onA.depth, onA.weakness = gap-aDepth/2, bDepth, a.weakness(aCard, b.at)
	onB.gap, onB.depth, onB.weakness = gap-bDepth/2, aDepth, b.weakness(bCard, a.at)
	onA.settle(open, b, a)
	onB.settle(open, a, b)
}

func (b *bead) count(seen sight) {
	b.obscured, b.covered = b.obscured+flag(seen == obscured), b.covered+flag(seen == covered)
}

// settle turns the counts over some open lines into shares.
func (b *bead) settle(open int, firers, targets *pose) {
	b.sighted = sightedShares[bit(!firers.lone())<<bit(!targets.lone())][open]
	b.obscured, b.covered = b.obscured*reciprocals[open], b.covered*reciprocals[open]
}

// glance estimates how two models see each other.
func (g *ground) glance(a, b point, aCard, bCard *card) (ofA, ofB sight) {
	// The slack allows for models that stand nearer to the edge of cover than these.
	const slack = inch / 4
	x, y, dx, dy := float32(a.X), float32(a.Y), float32(b.X-a.X), float32(b.Y-a.Y)
	whole := inches(a, b) * float32(inch)
	for p := range g.near(table.Segment{A: a, B: b}.Bounds()) {
		if magnitude((p.frame.x-x)*dy-(p.frame.y-y)*dx) > float32(p.radius)*whole {
			continue
		}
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
		if p.cover && enter*whole < float32(aCard.radius+wallReach+slack) {
			ofA = covered
		}
		if p.cover && (1-leave)*whole < float32(bCard.radius+wallReach+slack) {
			ofB = covered
		}
	}
	return ofA, ofB
}
