package rules

import (
	"math/bits"

	"github.com/sandtable/sandtable/env"
	"github.com/sandtable/sandtable/env/kit/table"
	"github.com/sandtable/sandtable/env/kit/terrain"
)

// A Sight is how well a champion sees a target (A9).
type Sight uint8

const (
	Unseen Sight = iota
	// Doubtful is a target of which under a quarter shows. It also has cover.
	Doubtful
	Covered
	Plain
)

const (
	// sightLines is how many lines run from the champion, evenly across the target.
	sightLines = 8
	// CloseBehind is how near an obstacle a unit must be to have cover from it.
	CloseBehind = 2 * inch
	// inset keeps the outermost lines from merely grazing the target's corners.
	inset = inch / 10
)

// A fan is the sight lines from one champion to one target. A set of lines is a bit mask.
type fan struct {
	eye  table.Point
	ends [sightLines]table.Point
}

// cutBy returns those of a set of lines that pass through a shape.
func (f *fan) cutBy(shape table.Polygon, lines uint8) (cut uint8) {
	for k, end := range f.ends {
		if lines&(1<<k) != 0 && shape.Cuts(table.Segment{A: f.eye, B: end}) {
			cut |= 1 << k
		}
	}
	return cut
}

// endingIn returns the lines that end inside a shape.
func (f *fan) endingIn(shape table.Polygon) (lines uint8) {
	for k, end := range f.ends {
		if shape.Contains(end) {
			lines |= 1 << k
		}
	}
	return lines
}

// Look returns how well one unit sees another.
func (s *State) Look(viewer, target int) Sight {
	return s.LookFrom(s.Units[viewer].Block, viewer, target)
}

// LookFrom returns how well a unit would see another if it stood as a block.
func (s *State) LookFrom(u table.Block, viewer, target int) Sight {
	t := &s.Units[target]
	if at := u.Local(t.Centre); at.X-u.Depth/2+3*t.Radius()/2 < max(at.Y.Abs()-u.Width/2, 0) {
		return Unseen
	}
	f := fan{eye: Champion(u)}
	outline := t.Grow(-inset).Outline(f.eye)
	var inArc uint8
	for k := range f.ends {
		f.ends[k] = outline.A.Add(outline.B.Sub(outline.A).Scale(int64(k), sightLines-1))
		if u.Arc(f.ends[k]) == table.Front {
			inArc |= 1 << k
		}
	}
	seen := s.Field.screen(&f, u.Centre, t.Block)
	showing := seen.showing
	axis := table.Segment{A: f.eye, B: t.Centre}
	for j := 0; j < len(s.Units) && showing&inArc != 0 && !seen.overUnits; j++ {
		if v := &s.Units[j]; j != viewer && j != target && v.Fielded() &&
			axis.Nearer(v.Centre, v.Card.radius+t.Card.radius) {
			corners := v.Corners()
			showing &^= f.cutBy(corners[:], showing)
		}
	}
	switch {
	case showing&inArc == 0:
		return Unseen
	case 4*bits.OnesCount8(showing) < sightLines:
		return Doubtful
	case 2*bits.OnesCount8((showing|seen.overlooked)&^seen.sheltered) <= sightLines:
		return Covered
	}
	return Plain
}

// A screening is what terrain does to the lines of a fan.
type screening struct {
	// showing are those that it lets through, and sheltered those that it gives cover to.
	showing, sheltered uint8
	// overlooked are those that only a hill blocks, which gives no cover from another hill.
	overlooked uint8
	// overUnits is set if either end is on a hill, so that no unit is in the way.
	overUnits bool
}

// screen follows the lines of a fan through the terrain, for a viewer whose centre is at a point (A9, A26).
func (f *Field) screen(lines *fan, viewer table.Point, target table.Block) screening {
	var hidden, behindHill, inWood, inField, behindFence uint8
	var fromHill, toHill bool
	box := table.Segment{A: lines.ends[0], B: lines.ends[sightLines-1]}.Bounds().With(viewer).With(lines.eye)
	box = box.With(target.Centre)
	for p := range f.Near(box, terrain.Any) {
		switch {
		case !p.Bounds.Meets(box):
		case p.Is(Hill):
			under, underTarget := p.Contains(viewer), p.Contains(target.Centre)
			fromHill, toHill = fromHill || under, toHill || underTarget
			if !under && !underTarget {
				behindHill |= lines.cutBy(p.Shape, ^hidden)
			}
		case p.Is(Obstacle):
			if target.Grow(CloseBehind).Enters(p.Shape) {
				behindFence |= lines.cutBy(p.Shape, ^hidden)
			}
		case p.Is(Tall) && p.Is(Difficult):
			within := lines.endingIn(p.Shape)
			inWood |= within
			if !p.Shape.Contains(lines.eye) {
				hidden |= lines.cutBy(p.Shape, ^(hidden | within))
			}
		case p.Is(Tall):
			hidden |= lines.cutBy(p.Shape, ^hidden)
		case p.Is(Difficult):
			inField |= lines.endingIn(p.Shape)
		}
	}
	seen := screening{showing: ^(hidden | behindHill), sheltered: inWood | inField, overUnits: fromHill || toHill}
	if !fromHill {
		seen.sheltered |= behindFence
		return seen
	}
	seen.overlooked = behindHill &^ hidden
	if 2*bits.OnesCount8(seen.sheltered) < sightLines {
		seen.sheltered = inWood
	}
	return seen
}

// OnHill reports whether a unit with its centre at a point is on a hill (A26).
func (f *Field) OnHill(centre table.Point) bool { return f.TraitsAt(centre)&Hill != 0 }

// spots reports whether a unit sees the target of its action, and rolls if that is doubtful.
func (s *State) spots(a Action, dice env.Dice, log *env.Log) bool {
	if a.Sight != Doubtful {
		return true
	}
	rolled := dice.Roll(6, "sight")
	if log != nil {
		outcome := "sees it"
		if rolled < s.Field.SightRoll {
			outcome = "does not see it"
		}
		log.Tell("sight", nil, "%s is in doubtful sight: %s rolls %d and %s.",
			s.Label(a.Target), s.Label(a.Unit), rolled, outcome)
	}
	return rolled >= s.Field.SightRoll
}
