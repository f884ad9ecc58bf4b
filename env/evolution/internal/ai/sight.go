package ai

import (
	"github.com/sandtable/sandtable/env/evolution/internal/rules"
	"github.com/sandtable/sandtable/env/internal/cond"
	"github.com/sandtable/sandtable/env/kit/feature"
	"github.com/sandtable/sandtable/env/kit/table"
	"github.com/sandtable/sandtable/env/kit/terrain"
)

// A rectangle is the turned rectangle that stands in for a piece in estimates. Lengths are in hundredths of an inch.
type rectangle struct {
	// x and y is its middle, cos and sin the direction of its longest edge.
	x, y, cos, sin float32
	// along and across are half its sides.
	along, across float32
	// radius is a little more than the piece's own.
	radius table.Length
	// marks are those of its kind.
	marks [2]marks
}

func rectangleOf(p *terrain.Piece) rectangle {
	shape := p.Shape
	longest := shape.Edge(0)
	for i := range shape {
		if edge := shape.Edge(i); edge.A.Dist2(edge.B) > longest.A.Dist2(longest.B) {
			longest = edge
		}
	}
	angle := table.Bearing(longest.A, longest.B)
	box := (-angle).Rotate(shape[0]).Around(0)
	for _, corner := range shape {
		box = box.With((-angle).Rotate(corner))
	}
	middle, sides, way := angle.Rotate(box.Centre()), box.Max.Sub(box.Min), angle.Step(table.MaxLength)
	return rectangle{
		float32(middle.X), float32(middle.Y), float32(way.X) / float32(table.MaxLength),
		float32(way.Y) / float32(table.MaxLength),
		float32(sides.X) / 2, float32(sides.Y) / 2, p.Radius + 1, marksOf(p),
	}
}

// slab returns the shares of a line at which it enters and leaves a strip of some half
// width, from how far off the strip's middle is and how far across the line goes in all.
func slab(offset, across, half float32) (enter, leave float32) {
	// The small addend keeps a line along an edge from dividing by zero.
	per := 1 / (across + 1e-3)
	middle, margin := offset*per, half*feature.Abs(per)
	return middle - margin, middle + margin
}

// A visibility is how a unit appears to one that fires at it.
type visibility struct {
	// gap is the inches from the firers' centre to the nearest target, and depth
	// how far apart the firers stand along it.
	gap, depth float32
	// sighted is the share of the firers who see a target. Of their lines of
	// sight, some shares are obscured and some end in cover.
	sighted, obscured, covered float32
	weakness                   int
}

// provokes reports whether the target is near enough for its actions to provoke the firers (E17).
func (s *State) provokes(b *visibility) bool { return b.gap-b.depth/2 <= s.ReactionRange.Inches()+0.3 }

// within returns the share of the firers who have a target within a range.
func (b *visibility) within(reach table.Length) float32 {
	beyond := reach.Inches() - b.gap
	if feature.Abs(beyond) > b.depth/2+0.5 {
		return feature.Flag(beyond > 0)
	}
	return 0.5 + beyond/(b.depth+1)
}

// sightedShares turns how many of three lines between two units are open into a
// share of firers: one firer, firers at one target, and several of each.
var sightedShares = [3][4]float32{{0, 1, 1, 1}, {0, 0.3, 0.7, 1}, {0, 0.5, 0.85, 1}}

// estimateVisibility fills in how two units, whose centres are some inches apart, see each
// other: from centre to centre and from wing to wing.
func (s *State) estimateVisibility(onA, onB *visibility, a, b *pose, distance float32, aCard, bCard *rules.Card) {
	line, aWings, bWings := b.at.Sub(a.at), a.wings, b.wings
	crossed := cond.Int(line.Cross(aWings[0].Sub(aWings[1])) > 0) ^ cond.Int(line.Cross(bWings[0].Sub(bWings[1])) > 0)
	bWings = [2]table.Point{b.wings[crossed], b.wings[crossed^1]}
	var seen sightings
	seen.add(s.estimateSight(a.at, b.at, aCard, bCard))
	if !a.lone() || !b.lone() {
		seen.add(s.estimateSight(a.at.Add(aWings[0]), b.at.Add(bWings[0]), aCard, bCard))
		seen.add(s.estimateSight(a.at.Add(aWings[1]), b.at.Add(bWings[1]), aCard, bCard))
	}
	perInch := 1 / (float32(table.Inch*table.Inch) * (distance + 0.01))
	aDepth := feature.Abs(float32(line.Dot(aWings[0].Sub(aWings[1])))) * perInch
	bDepth := feature.Abs(float32(line.Dot(bWings[0].Sub(bWings[1])))) * perInch
	gap := distance - (aCard.Radius + bCard.Radius).Inches()
	onA.gap, onA.depth, onA.weakness = gap-aDepth/2, bDepth, a.weakness(aCard, b.at)
	onB.gap, onB.depth, onB.weakness = gap-bDepth/2, aDepth, b.weakness(bCard, a.at)
	aSeveral, bSeveral, each := cond.Int(!a.lone()), cond.Int(!b.lone()), reciprocals[seen.open]
	onA.sighted = sightedShares[bSeveral<<aSeveral][seen.open]
	onA.obscured = float32(seen.obscuredA) * each
	onA.covered = float32(seen.coveredA) * each
	onB.sighted = sightedShares[aSeveral<<bSeveral][seen.open]
	onB.obscured = float32(seen.obscuredB) * each
	onB.covered = float32(seen.coveredB) * each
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
	c.coveredA = c.coveredA + uint8(cond.Int(m&coversA != 0))
	c.obscuredA = c.obscuredA + uint8(cond.Int(m&(coversA|obscures) == obscures))
	c.coveredB = c.coveredB + uint8(cond.Int(m&coversB != 0))
	c.obscuredB = c.obscuredB + uint8(cond.Int(m&(coversB|obscures) == obscures))
}

// marks are what terrain does to a line between two models, A and B.
type marks uint8

const (
	obscures marks = 1 << iota
	coversA
	coversB
	blocks
)

// marksOf returns what a piece can do to a line that cuts it only near the models, and to one that has it in the way.
func marksOf(p *terrain.Piece) [2]marks {
	near := cond.If(p.Is(rules.Solid), blocks, 0)
	if p.Is(rules.GivesCover) {
		near |= coversA | coversB
	}
	return [2]marks{near, near | cond.If(p.Is(rules.Deep), blocks, 0) | cond.If(p.Is(rules.Low), obscures, 0)}
}

// estimateSight estimates how two models see each other past terrain. A line that is blocked has no other mark.
func (s *State) estimateSight(a, b table.Point, aCard, bCard *rules.Card) (all marks) {
	// The slack allows for models that stand nearer to the edge of cover than these.
	const slack = table.Inch / 4
	// rounding is more than floats can put a line off its course, in hundredths of an inch.
	const rounding = 4
	ax, ay, dx, dy := float32(a.X), float32(a.Y), float32(b.X-a.X), float32(b.Y-a.Y)
	whole, high := feature.Distance(a, b)*float32(table.Inch), false
	for p := range s.Near(table.Segment{A: a, B: b}.Bounds(), rules.GivesCover|rules.Solid|rules.Hill) {
		f := &s.rectangles[p.Index]
		if f.marks[1]&^all == 0 && !p.Is(rules.Hill) {
			continue
		}
		x, y, along, across := ax-f.x, ay-f.y, dx*f.cos+dy*f.sin, dy*f.cos-dx*f.sin
		// Most pieces lie wholly to one side, which takes no division to find.
		aside := feature.Abs(x*dy - y*dx)
		if aside > f.along*feature.Abs(across)+f.across*feature.Abs(along)+rounding*whole ||
			aside > float32(f.radius)*whole {
			continue
		}
		enterAlong, leaveAlong := slab(-(x*f.cos + y*f.sin), along, f.along)
		enterAcross, leaveAcross := slab(x*f.sin-y*f.cos, across, f.across)
		enter := feature.Max(feature.Max(enterAlong, enterAcross), 0)
		leave := feature.Min(feature.Min(leaveAlong, leaveAcross), 1)
		if leave <= enter {
			continue
		}
		if p.Is(rules.Hill) {
			if enter > 0 && leave < 1 {
				return blocks
			}
			high = true
			continue
		}
		pastA, shortOfB := leave*whole > float32(aCard.SeeThrough()+slack), (1-enter)*whole > float32(bCard.SeeThrough()+slack)
		inWay := cond.Int(pastA) & cond.Int(shortOfB)
		if f.marks[inWay]&blocks != 0 {
			return blocks
		}
		nearA := enter*whole < float32(aCard.Radius+rules.WallReach+slack)
		nearB := (1-leave)*whole < float32(bCard.Radius+rules.WallReach+slack)
		all |= f.marks[inWay] & (obscures | marks(cond.Int(nearA))*coversA | marks(cond.Int(nearB))*coversB)
	}
	if high {
		return all &^ obscures
	}
	return all
}
