package terrain

import (
	"math/rand/v2"
	"slices"

	"github.com/sandtable/sandtable/env/kit/table"
)

const (
	// lane is the gap that scattered pieces leave between them, where there is room.
	lane = 3 * table.Inch
	// tries bounds the search for a piece's place. After half of them the lane is given up.
	tries = 60
	// grid keeps drawn figures short to write.
	grid = table.Inch / 2
)

// Draw returns the layout with every piece in a place. Scattered pieces lie
// wholly on the table, overlap no other and pass the game's own test, which may
// be nil. A piece for which no such place is found is left out.
func (l Layout) Draw(setup *rand.Rand, kinds []Kind, size table.Point, allowed func(Piece) bool) Layout {
	pieces := l.pieces(kinds, size)
	var drawn Layout
	for _, e := range l {
		if e.Count == 0 {
			drawn = append(drawn, e)
		}
		for range e.Count {
			for try := range tries {
				one, gap := e.draw(setup, size), lane
				if try >= tries/2 {
					gap = 0
				}
				if with := one.appendPieces(pieces, kinds, size); fits(with, len(pieces), gap, size, allowed) {
					drawn, pieces = append(drawn, one), with
					break
				}
			}
		}
	}
	return drawn
}

// draw returns one piece of a scatter.
func (e *Entry) draw(setup *rand.Rand, size table.Point) Entry {
	area := table.Box{Max: size}
	if e.Within != nil {
		area = table.Segment{A: e.Within[0].Point(), B: e.Within[1].Point()}.Bounds()
	}
	sizes := table.Box{Min: e.Size.Point(), Max: e.Size.Point()}
	if e.MaxSize != nil {
		sizes.Max = e.MaxSize.Point()
	}
	return Entry{
		Kind: e.Kind, Round: e.Round, Mirrored: e.Mirrored,
		At: new(pick(setup, area)), Size: new(pick(setup, sizes)),
		Angle: (e.Angle + setup.IntN(2*e.Turn+1) - e.Turn) % 360,
	}
}

func pick(setup *rand.Rand, area table.Box) Pair {
	steps := func(span table.Length) table.Length { return grid * table.Length(setup.IntN(int(span/grid)+1)) }
	span := area.Max.Sub(area.Min)
	return PairOf(area.Min.Add(table.Point{X: steps(span.X), Y: steps(span.Y)}))
}

// fits reports whether the pieces from an index on may join those before them.
func fits(pieces []Piece, from int, gap table.Length, size table.Point, allowed func(Piece) bool) bool {
	whole := table.Box{Max: size}
	for i := from; i < len(pieces); i++ {
		p := pieces[i]
		crowds := func(q Piece) bool {
			return q.Bounds.Meets(p.Bounds.Grow(gap)) && q.Shape.NearerPolygon(p.Shape, gap)
		}
		if !whole.Contains(p.Bounds.Min) || !whole.Contains(p.Bounds.Max) ||
			allowed != nil && !allowed(p) || slices.ContainsFunc(pieces[:i], crowds) {
			return false
		}
	}
	return true
}
