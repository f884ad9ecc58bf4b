package battle

import (
	"math/rand/v2"
	"slices"
	"strings"

	"github.com/sandtable/sandtable/env/internal/sheet"
)

// startMargin is the least number of squares between a starting square and an edge (B3).
const startMargin = 2

// A terrain is the map as a scenario writes it.
type terrain struct {
	sheet.Mark
	Width  int `json:"width" sheet:"default=20,min=6,max=32"`
	Height int `json:"height" sheet:"default=20,min=6,max=32"`
	// Starts is empty where the starting squares are drawn.
	Starts    []square `json:"starts,omitempty" sheet:"min=2,max=8"`
	Obstacles []block  `json:"obstacles,omitempty" sheet:"max=500"`
	// Scatter is how many more obstacles are drawn.
	Scatter int `json:"scatter,omitempty" sheet:"min=0,max=500"`
}

// A block is a rectangle of obstacles, from its top left square to its bottom right.
type block struct{ first, last square }

// UnmarshalText reads one square, or two opposite corners as c3-e4.
func (b *block) UnmarshalText(text []byte) error {
	first, last, ranged := strings.Cut(strings.NewReplacer(":", "-", "–", "-").Replace(string(text)), "-")
	if !ranged {
		last = first
	}
	var p, q square
	if err := p.UnmarshalText([]byte(first)); err != nil {
		return err
	}
	if err := q.UnmarshalText([]byte(last)); err != nil {
		return err
	}
	*b = block{square{min(p.x, q.x), min(p.y, q.y)}, square{max(p.x, q.x), max(p.y, q.y)}}
	return nil
}

// MarshalText writes what UnmarshalText reads.
func (b block) MarshalText() ([]byte, error) {
	if b.first == b.last {
		return b.first.MarshalText()
	}
	return []byte(b.first.String() + "-" + b.last.String()), nil
}

// distance returns how far a square is from the nearest of the block's.
func (b block) distance(q square) int {
	return q.distance(square{min(max(q.x, b.first.x), b.last.x), min(max(q.y, b.first.y), b.last.y)})
}

func (b block) clear(from *board) {
	for y := b.first.y; y <= b.last.y; y++ {
		from[y] &^= span(int(b.first.x), int(b.last.x))
	}
}

// inside reports whether a square is on the map, with a margin to spare.
func (t *terrain) inside(q square, margin int) bool {
	return min(int(q.x), int(q.y), t.Width-1-int(q.x), t.Height-1-int(q.y)) >= margin
}

// boards returns all the squares of the map, and those without an obstacle.
func (t *terrain) boards() (all, open board) {
	for y := range t.Height {
		all[y] = span(0, t.Width-1)
	}
	open = all
	for _, b := range t.Obstacles {
		b.clear(&open)
	}
	return all, open
}

func (t *terrain) check() error {
	if n := len(t.Obstacles) + t.Scatter; n > sheet.MaxTerrain {
		return t.At("scatter").Errorf("a map may have at most %d obstacles, not %d", sheet.MaxTerrain, n)
	}
	for i, b := range t.Obstacles {
		if !t.inside(b.last, 0) {
			return t.At("obstacles", i).Errorf("the obstacle reaches %v, which is off the %d x %d map", b.last, t.Width, t.Height)
		}
	}
	_, open := t.boards()
	for i, q := range t.Starts {
		switch at := t.At("starts", i); {
		case !t.inside(q, startMargin):
			return at.Errorf("the starting square %v must be on the map, with %d squares or more between it and each edge", q, startMargin)
		case !open.has(q):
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
func (t *terrain) startChoices() (pairs [][]square) {
	_, open := t.boards()
	for y := startMargin; y < t.Height-startMargin; y++ {
		left, right := square{startMargin, int8(y)}, square{int8(t.Width - 1 - startMargin), int8(t.Height - 1 - y)}
		if open.has(left) && open.has(right) {
			pairs = append(pairs, []square{left, right})
		}
	}
	return pairs
}

// linked reports whether ground units can get from each starting square to the others.
func (t *terrain) linked(open *board) bool {
	reached := paths(t.Starts[0], t.Width*t.Height, open)
	return !slices.ContainsFunc(t.Starts, func(q square) bool { return !reached.has(q) })
}

func (t *terrain) fixed() bool { return len(t.Starts) > 0 && t.Scatter == 0 }

// scatterShapes holds the widths and heights of drawn obstacles.
var scatterShapes = []square{{1, 2}, {2, 1}, {1, 3}, {3, 1}, {1, 4}, {4, 1}, {2, 2}, {2, 2}, {2, 3}, {3, 2}}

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
		first := square{int8(setup.IntN(t.Width - int(size.x) + 1)), int8(setup.IntN(t.Height - int(size.y) + 1))}
		b := block{first, square{first.x + size.x - 1, first.y + size.y - 1}}
		if !slices.ContainsFunc(t.Obstacles, b.touches) &&
			!slices.ContainsFunc(t.Starts, func(q square) bool { return b.distance(q) <= startMargin }) {
			t.Obstacles, t.Scatter = append(t.Obstacles, b), t.Scatter-1
		}
	}
	t.Scatter = 0
	return t
}

func (b block) touches(other block) bool {
	return b.first.x <= other.last.x+1 && other.first.x <= b.last.x+1 && b.first.y <= other.last.y+1 && other.first.y <= b.last.y+1
}
