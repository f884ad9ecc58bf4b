package acw

import (
	"math/bits"

	"github.com/sandtable/sandtable/env"
	"github.com/sandtable/sandtable/env/internal/phrase"
	"github.com/sandtable/sandtable/env/internal/table"
)

// A sight is how well a champion sees a target (A9).
type sight uint8

const (
	unseen sight = iota
	// doubtful is a target of which under a quarter shows. It also has cover.
	doubtful
	covered
	plain
)

const (
	// sightLines is how many lines run from the champion, evenly across the target.
	sightLines = 8
	allLines   = 1<<sightLines - 1
	// spotting is the roll that sees a doubtful target.
	spotting = 4
	// closeBehind is how near an obstacle a unit must be to have cover from it.
	closeBehind = 2 * inch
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

// look returns how well one unit sees another.
func (s *state) look(viewer, target int) sight {
	return s.lookFrom(s.units[viewer].Block, viewer, target)
}

// lookFrom returns how well a unit would see another if it stood as a block.
func (s *state) lookFrom(u table.Block, viewer, target int) sight {
	t := &s.units[target]
	if at := u.Local(t.Centre); at.X-u.Depth/2+3*t.Radius()/2 < max(at.Y.Abs()-u.Width/2, 0) {
		return unseen
	}
	f := fan{eye: champion(u)}
	outline := t.Grow(-inset).Outline(f.eye)
	var inArc uint8
	for k := range f.ends {
		f.ends[k] = outline.A.Add(outline.B.Sub(outline.A).Scale(int64(k), sightLines-1))
		if u.Arc(f.ends[k]) == table.Front {
			inArc |= 1 << k
		}
	}
	showing, sheltered := s.field.screen(&f, t.Block)
	axis := table.Segment{A: f.eye, B: t.Centre}
	for j := 0; j < len(s.units) && showing&inArc != 0; j++ {
		if v := &s.units[j]; j != viewer && j != target && v.fielded() && axis.Nearer(v.Centre, v.card.radius+t.card.radius) {
			corners := v.Corners()
			showing &^= f.cutBy(corners[:], showing)
		}
	}
	switch {
	case showing&inArc == 0:
		return unseen
	case 4*bits.OnesCount8(showing) < sightLines:
		return doubtful
	case 2*bits.OnesCount8(showing&^sheltered) <= sightLines:
		return covered
	}
	return plain
}

// screen returns the lines that terrain lets through, and those that it shelters.
func (f *field) screen(lines *fan, target table.Block) (showing, sheltered uint8) {
	showing = allLines
	box := table.Segment{A: lines.ends[0], B: lines.ends[sightLines-1]}.Bounds().With(lines.eye)
	for i := range f.pieces {
		p := &f.pieces[i]
		if !p.bounds.Meets(box) {
			continue
		}
		var within uint8
		if p.going&difficult != 0 {
			within = lines.endingIn(p.shape)
			sheltered |= within
		}
		switch {
		case p.going&tall != 0 && (p.going&impassable != 0 || !p.shape.Contains(lines.eye)):
			showing &^= lines.cutBy(p.shape, showing&^within)
		case p.going&obstacle != 0 && target.Grow(closeBehind).Enters(p.shape):
			sheltered |= lines.cutBy(p.shape, showing)
		}
	}
	return showing, sheltered
}

// spots reports whether a unit sees the target of its action, and rolls if that is doubtful.
func (s *state) spots(a action, dice env.Dice, log *env.Log) bool {
	if a.sight != doubtful {
		return true
	}
	rolled := dice.Roll(6, "sight")
	if log != nil {
		outcome := "sees it"
		if rolled < spotting {
			outcome = "does not see it"
		}
		phrase.Tell(log, "sight", nil, "%s is in doubtful sight: %s rolls %d and %s.", s.called(a.target), s.called(a.unit), rolled, outcome)
	}
	return rolled >= spotting
}
