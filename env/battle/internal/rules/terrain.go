package rules

import (
	"math/rand/v2"
	"slices"
	"strings"

	"github.com/sandtable/sandtable/env/kit/sheet"
)

// StartMargin is the least number of squares between a starting square and an edge (B3).
const StartMargin = 2

// A terrain is the map as a scenario writes it.
type terrain struct {
	sheet.Mark
	Width  int `json:"width" sheet:"default=20,min=6,max=32"`
	Height int `json:"height" sheet:"default=20,min=6,max=32"`
	// Starts is empty where the starting squares are drawn.
	Starts    []Square `json:"starts,omitempty" sheet:"min=2,max=8"`
	Obstacles []Block  `json:"obstacles,omitempty" sheet:"max=500"`
	// Scatter is how many more obstacles are drawn.
	Scatter int `json:"scatter,omitempty" sheet:"min=0,max=500"`
}

// A Block is a rectangle of obstacles, from its top left square to its bottom right.
type Block struct{ First, Last Square }

// UnmarshalText reads one square, or two opposite corners as c3-e4.
func (b *Block) UnmarshalText(text []byte) error {
	first, last, ranged := strings.Cut(strings.NewReplacer(":", "-", "–", "-").Replace(string(text)), "-")
	if !ranged {
		last = first
	}
	var p, q Square
	if err := p.UnmarshalText([]byte(first)); err != nil {
		return err
	}
	if err := q.UnmarshalText([]byte(last)); err != nil {
		return err
	}
	*b = Block{Square{min(p.X, q.X), min(p.Y, q.Y)}, Square{max(p.X, q.X), max(p.Y, q.Y)}}
	return nil
}

// MarshalText writes what UnmarshalText reads.
func (b Block) MarshalText() ([]byte, error) {
	if b.First == b.Last {
		return b.First.MarshalText()
	}
	return []byte(b.First.String() + "-" + b.Last.String()), nil
}

// distance returns how far a square is from the nearest of the block's.
func (b Block) distance(q Square) int {
	return q.Distance(Square{min(max(q.X, b.First.X), b.Last.X), min(max(q.Y, b.First.Y), b.Last.Y)})
}

func (b Block) clear(from *Board) {
	for y := b.First.Y; y <= b.Last.Y; y++ {
		from[y] &^= Span(int(b.First.X), int(b.Last.X))
	}
}

// inside reports whether a square is on the map, with a margin to spare.
func (t *terrain) inside(q Square, margin int) bool {
	return min(int(q.X), int(q.Y), t.Width-1-int(q.X), t.Height-1-int(q.Y)) >= margin
}

// Boards returns all the squares of the map, and those without an obstacle.
func (t *terrain) Boards() (all, open Board) {
	for y := range t.Height {
		all[y] = Span(0, t.Width-1)
	}
	open = all
	for _, b := range t.Obstacles {
		b.clear(&open)
	}
	return all, open
}

func (t *terrain) Check() error {
	if n := len(t.Obstacles) + t.Scatter; n > sheet.MaxTerrain {
		return t.At("scatter").Errorf("a map may have at most %d obstacles, not %d", sheet.MaxTerrain, n)
	}
	for i, b := range t.Obstacles {
		if !t.inside(b.Last, 0) {
			return t.At("obstacles", i).Errorf("the obstacle reaches %v, which is off the %d x %d map",
				b.Last, t.Width, t.Height)
		}
	}
	_, open := t.Boards()
	for i, q := range t.Starts {
		switch at := t.At("starts", i); {
		case !t.inside(q, StartMargin):
			return at.Errorf(
				"the starting square %v must be on the map, with %d squares or more between it and each edge",
				q, StartMargin)
		case !open.Has(q):
			return at.Errorf("no army can deploy at the starting square %v, which is an obstacle", q)
		case slices.Contains(t.Starts[:i], q):
			return at.Errorf("the starting square %v is given twice", q)
		}
	}
	if len(t.Starts) == 0 && len(t.startChoices()) == 0 {
		return t.At("obstacles").Errorf("the obstacles leave no room to draw starting squares; give \"starts\"")
	}
	return nil
}

// startChoices returns the pairs of starting squares that may be drawn: open,
// as near to the left and right edges as B3 allows, and opposite each other.
func (t *terrain) startChoices() (pairs [][]Square) {
	_, open := t.Boards()
	for y := StartMargin; y < t.Height-StartMargin; y++ {
		left, right := Square{StartMargin, int8(y)}, Square{int8(t.Width - 1 - StartMargin), int8(t.Height - 1 - y)}
		if open.Has(left) && open.Has(right) {
			pairs = append(pairs, []Square{left, right})
		}
	}
	return pairs
}

// Linked reports whether ground units can get from each starting square to the others.
func (t *terrain) Linked(open *Board) bool {
	reached := Paths(t.Starts[0], t.Width*t.Height, open)
	return !slices.ContainsFunc(t.Starts, func(q Square) bool { return !reached.Has(q) })
}

func (t *terrain) fixed() bool { return len(t.Starts) > 0 && t.Scatter == 0 }

// scatterShapes holds the widths and heights of drawn obstacles.
var scatterShapes = []Square{{1, 2}, {2, 1}, {1, 3}, {3, 1}, {1, 4}, {4, 1}, {2, 2}, {2, 2}, {2, 3}, {3, 2}}

// draw settles the starting squares and the scattered obstacles. These keep
// clear of the starts and of each other, and so never cut the map in two. A
// crowded map gets fewer of them.
func (t terrain) draw(setup *rand.Rand) terrain {
	if len(t.Starts) == 0 {
		choices := t.startChoices()
		t.Starts = choices[setup.IntN(len(choices))]
	}
	const triesEach = 20
	t.Obstacles = slices.Clone(t.Obstacles)
	for tries := triesEach * t.Scatter; tries > 0 && t.Scatter > 0; tries-- {
		size := scatterShapes[setup.IntN(len(scatterShapes))]
		first := Square{int8(setup.IntN(t.Width - int(size.X) + 1)), int8(setup.IntN(t.Height - int(size.Y) + 1))}
		b := Block{first, Square{first.X + size.X - 1, first.Y + size.Y - 1}}
		if !slices.ContainsFunc(t.Obstacles, b.touches) &&
			!slices.ContainsFunc(t.Starts, func(q Square) bool { return b.distance(q) <= StartMargin }) {
			t.Obstacles, t.Scatter = append(t.Obstacles, b), t.Scatter-1
		}
	}
	t.Scatter = 0
	return t
}

func (b Block) touches(other Block) bool {
	return b.First.X <= other.Last.X+1 && other.First.X <= b.Last.X+1 &&
		b.First.Y <= other.Last.Y+1 && other.First.Y <= b.Last.Y+1
}
