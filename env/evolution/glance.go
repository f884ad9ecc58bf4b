package evolution

import (
	"github.com/sandtable/sandtable/env/internal/floats"
	"github.com/sandtable/sandtable/env/internal/table"
)

// A frame is the turned rectangle that stands in for a piece in estimates. Lengths are in hundredths of an inch.
type frame struct {
	// x and y is its middle, cos and sin the direction of its longest edge.
	x, y, cos, sin float32
	// along and across are half its sides.
	along, across float32
	// marks are those of its nature.
	marks [2]marks
}

func frameOf(shape table.Polygon, n nature) frame {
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
		float32(sides.X) / 2, float32(sides.Y) / 2, n.marks(),
	}
}

// slab returns the shares of a line at which it enters and leaves a strip of some half
// width, from how far off the strip's middle is and how far across the line goes in all.
func slab(offset, across, half float32) (enter, leave float32) {
	// The small addend keeps a line along an edge from dividing by zero.
	per := 1 / (across + 1e-3)
	middle, margin := offset*per, half*floats.Abs(per)
	return middle - margin, middle + margin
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
	if floats.Abs(beyond) > b.depth/2+0.5 {
		return floats.Flag(beyond > 0)
	}
	return 0.5 + beyond/(b.depth+1)
}

// sightedShares turns how many of three lines between two units are open into a
// share of firers: one firer, firers at one target, and several of each.
var sightedShares = [3][4]float32{{0, 1, 1, 1}, {0, 0.3, 0.7, 1}, {0, 0.5, 0.85, 1}}

// beads fills in how two units, whose centres are some inches apart, see each
// other: from centre to centre and from wing to wing.
func (g *ground) beads(onA, onB *bead, a, b *pose, distance float32, aCard, bCard *card) {
	line, aWings, bWings := b.at.Sub(a.at), a.wings, b.wings
	crossed := bit(line.Cross(aWings[0].Sub(aWings[1])) > 0) ^ bit(line.Cross(bWings[0].Sub(bWings[1])) > 0)
	bWings = [2]point{b.wings[crossed], b.wings[crossed^1]}
	var seen sightings
	seen.add(g.glance(a.at, b.at, aCard, bCard))
	if !a.lone() || !b.lone() {
		seen.add(g.glance(a.at.Add(aWings[0]), b.at.Add(bWings[0]), aCard, bCard))
		seen.add(g.glance(a.at.Add(aWings[1]), b.at.Add(bWings[1]), aCard, bCard))
	}
	perInch := 1 / (float32(inch*inch) * (distance + 0.01))
	aDepth, bDepth := floats.Abs(float32(line.Dot(aWings[0].Sub(aWings[1]))))*perInch, floats.Abs(float32(line.Dot(bWings[0].Sub(bWings[1]))))*perInch
	gap := distance - (aCard.radius + bCard.radius).Inches()
	onA.gap, onA.depth, onA.weakness = gap-aDepth/2, bDepth, a.weakness(aCard, b.at)
	onB.gap, onB.depth, onB.weakness = gap-bDepth/2, aDepth, b.weakness(bCard, a.at)
	aSeveral, bSeveral, each := bit(!a.lone()), bit(!b.lone()), reciprocals[seen.open]
	onA.sighted, onA.obscured, onA.covered = sightedShares[bSeveral<<aSeveral][seen.open], float32(seen.obscuredA)*each, float32(seen.coveredA)*each
	onB.sighted, onB.obscured, onB.covered = sightedShares[aSeveral<<bSeveral][seen.open], float32(seen.obscuredB)*each, float32(seen.coveredB)*each
}

// sightings count the open lines between two units, and how those end.
type sightings struct {
	open, obscuredA, obscuredB, coveredA, coveredB uint8
}

func (c *sightings) add(m marks) {
	if m == blocks {
		return
	}
	c.open++
	c.coveredA, c.obscuredA = c.coveredA+uint8(bit(m&coversA != 0)), c.obscuredA+uint8(bit(m&(coversA|obscures) == obscures))
	c.coveredB, c.obscuredB = c.coveredB+uint8(bit(m&coversB != 0)), c.obscuredB+uint8(bit(m&(coversB|obscures) == obscures))
}

// marks are what terrain does to a line between two models, A and B.
type marks uint8

const (
	obscures marks = 1 << iota
	coversA
	coversB
	blocks
)

// marks returns what the terrain can do to a line that cuts it only near the models, and to one that has it in the way.
func (n nature) marks() [2]marks {
	near := marks(bit(n.solid))*blocks | marks(bit(n.low && !n.cover))*obscures | marks(bit(n.cover))*(coversA|coversB)
	return [2]marks{near, near | marks(bit(n.deep))*blocks | marks(bit(n.low))*obscures}
}

// glance estimates how two models see each other. A line that is blocked has no other mark.
func (g *ground) glance(a, b point, aCard, bCard *card) (all marks) {
	// The slack allows for models that stand nearer to the edge of cover than these.
	const slack = inch / 4
	// rounding is more than floats can put a line off its course, in hundredths of an inch.
	const rounding = 4
	ax, ay, dx, dy := float32(a.X), float32(a.Y), float32(b.X-a.X), float32(b.Y-a.Y)
	whole := inches(a, b) * float32(inch)
	for p := range g.near(table.Segment{A: a, B: b}.Bounds()) {
		f := &p.frame
		x, y, along, across := ax-f.x, ay-f.y, dx*f.cos+dy*f.sin, dy*f.cos-dx*f.sin
		// Most pieces lie wholly to one side, which takes no division to find.
		aside := floats.Abs(x*dy - y*dx)
		if aside > f.along*floats.Abs(across)+f.across*floats.Abs(along)+rounding*whole || aside > float32(p.radius)*whole {
			continue
		}
		enterAlong, leaveAlong := slab(-(x*f.cos + y*f.sin), along, f.along)
		enterAcross, leaveAcross := slab(x*f.sin-y*f.cos, across, f.across)
		enter, leave := larger(larger(enterAlong, enterAcross), 0), smaller(smaller(leaveAlong, leaveAcross), 1)
		if leave <= enter {
			continue
		}
		inWay := bit(leave*whole > float32(aCard.seeThrough()+slack)) & bit((1-enter)*whole > float32(bCard.seeThrough()+slack))
		if f.marks[inWay]&blocks != 0 {
			return blocks
		}
		nearA, nearB := enter*whole < float32(aCard.radius+wallReach+slack), (1-leave)*whole < float32(bCard.radius+wallReach+slack)
		all |= f.marks[inWay] & (obscures | marks(bit(nearA))*coversA | marks(bit(nearB))*coversB)
	}
	return all
}
