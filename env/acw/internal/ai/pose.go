package ai

import (
	"github.com/sandtable/sandtable/env/acw/internal/rules"
	"github.com/sandtable/sandtable/env/kit/feature"
	"github.com/sandtable/sandtable/env/kit/table"
)

// A pose is a block in inches, ready for many comparisons.
type pose struct {
	x, y, cos, sin, halfWidth, halfDepth, eyeX, eyeY float32
	block                                            table.Block
	// cover is 1 in a wood or a field, or close behind an obstacle. rough is set in the first two.
	cover         int
	rough, onHill bool
}

// headingLength is that of a [table.Angle.Heading].
const headingLength = 1 << 16

func poseOf(f *rules.Field, b table.Block) pose {
	h := b.Facing.Heading()
	p := pose{
		x: b.Centre.X.Inches(), y: b.Centre.Y.Inches(),
		cos: float32(h.X) / headingLength, sin: float32(h.Y) / headingLength,
		halfWidth: b.Width.Inches() / 2, halfDepth: b.Depth.Inches() / 2, block: b,
	}
	p.eyeX, p.eyeY = p.x+p.cos*p.halfDepth, p.y+p.sin*p.halfDepth
	behind := b.Depth/2 + rules.CloseBehind
	for piece := range f.Near(b.Centre.Around(behind+table.Slack), rules.Difficult|rules.Obstacle|rules.Hill) {
		switch {
		case !piece.Centre.Within(b.Centre, piece.Radius+behind):
		case piece.Is(rules.Difficult) && piece.Shape.Contains(b.Centre):
			p.cover, p.rough = 1, true
		case piece.Is(rules.Hill) && piece.Shape.Contains(b.Centre):
			p.onHill = true
		case piece.Is(rules.Obstacle) && piece.Shape.Cuts(table.Segment{A: b.Centre, B: b.At(behind, 0)}):
			p.cover = 1
		}
	}
	return p
}

// coverFrom returns the cover against another's fire. From a hill, an obstacle gives none.
func (p *pose) coverFrom(other *pose) int {
	if other.onHill && !p.rough {
		return 0
	}
	return p.cover
}

// beyond returns how far a point is past the ends and the flanks, and whether it is ahead.
func (p *pose) beyond(x, y float32) (ends, flanks float32, ahead bool) {
	dx, dy := x-p.x, y-p.y
	along := dx*p.cos + dy*p.sin
	return feature.Abs(along) - p.halfDepth, feature.Abs(dy*p.cos-dx*p.sin) - p.halfWidth, along >= 0
}

// from returns how far a point is from the block.
func (p *pose) from(x, y float32) float32 {
	ends, flanks, _ := p.beyond(x, y)
	ends, flanks = ends+feature.Abs(ends), flanks+feature.Abs(flanks)
	return feature.Root(ends*ends+flanks*flanks) / 2
}

// isBeyond reports whether the block is plainly further than a distance from a point. It is quicker than from.
func (p *pose) isBeyond(x, y, distance float32) bool {
	dx, dy, most := x-p.x, y-p.y, distance+p.halfWidth+p.halfDepth
	return dx*dx+dy*dy > most*most
}

// arc returns the arc in which another's champion is. Either flank is Left.
func (p *pose) arc(other *pose) table.Arc {
	switch ends, flanks, ahead := p.beyond(other.eyeX, other.eyeY); {
	case flanks > ends:
		return table.Left
	case ahead:
		return table.Front
	}
	return table.Rear
}

// faces reports whether some of another block is in the front arc.
func (p *pose) faces(q *pose) bool {
	ends, flanks, ahead := p.beyond(q.x, q.y)
	return ahead && ends+0.7*(q.halfWidth+q.halfDepth) >= flanks
}

// towards returns the cosine of the turn that would face a point.
func (p *pose) towards(x, y float32) float32 {
	dx, dy := x-p.x, y-p.y
	return (dx*p.cos + dy*p.sin) / feature.Root(dx*dx+dy*dy+0.01)
}

// cuts returns how much of the view from an eye to a point the block hides, from 0 to 1.
func (p *pose) cuts(from, to *pose) float32 {
	dx, dy, ox, oy := to.x-from.eyeX, to.y-from.eyeY, p.x-from.eyeX, p.y-from.eyeY
	along, whole := dx*ox+dy*oy, dx*dx+dy*dy
	aside, size := dx*oy-dy*ox, p.halfWidth+p.halfDepth
	if aside*aside > size*size*whole || along <= 0 || along >= whole {
		return 0
	}
	span := feature.Abs(dx*p.cos+dy*p.sin)*p.halfWidth + feature.Abs(dx*p.sin-dy*p.cos)*p.halfDepth
	return ramp(1.3*span-feature.Abs(aside), 0.8*span)
}

// near reports whether another unit is about within a distance.
func (p *pose) near(other *pose, distance table.Length) bool {
	return p.from(other.x, other.y) <= distance.Inches()+(other.halfWidth+other.halfDepth)/2
}

// gapTo returns how much nearer a unit must be to hold an objective.
func (p *pose) gapTo(o rules.Objective) float32 {
	gap := p.from(o.At.X.Inches(), o.At.Y.Inches()) - o.Radius.Inches()
	return (gap + feature.Abs(gap)) / 2
}

// inSight reports whether no terrain stands between the middles of two units.
func (s *State) inSight(one, other *unitEstimate) bool {
	return s.Field.Sees(one.block.Centre, other.block.Centre, rules.Tall|rules.Hill)
}

// clearView returns how much of a target shows past a side's other units, from 0 to 1.
func clearView(from, at *unitEstimate, side []unitEstimate) float32 {
	view := float32(1)
	if from.onHill || at.onHill {
		return view
	}
	// Only a block that reaches into the line's stretch of the table can cut it.
	middle, half := (from.eyeX+at.x)/2, feature.Abs(from.eyeX-at.x)/2
	for k := range side {
		if f := &side[k]; feature.Abs(f.x-middle) <= half+f.halfWidth+f.halfDepth && f.index != from.index {
			view *= 1 - f.cuts(&from.pose, &at.pose)
		}
	}
	return view
}
