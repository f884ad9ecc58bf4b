package rules

import (
	"fmt"
	"iter"
	"math/bits"
	"regexp"
	"strconv"
	"strings"
)

// MaxSide is the most columns or rows of a map: a row is one word of a board.
const MaxSide = 32

// A Square is a column and a row, counted from a1. Row 1 is the top of a board,
// and comes first in reading order, though the page draws it at the bottom.
type Square struct{ X, Y int8 }

var Nowhere = Square{-1, -1}

// Directions holds the eight steps to a square's neighbours, in reading order.
var Directions = [8]Square{{-1, -1}, {0, -1}, {1, -1}, {-1, 0}, {1, 0}, {-1, 1}, {0, 1}, {1, 1}}

func Abs(n int) int { return max(n, -n) }

// To returns the offset of another square.
func (q Square) To(other Square) (dx, dy int) { return int(other.X - q.X), int(other.Y - q.Y) }

// Distance counts steps in the eight directions.
func (q Square) Distance(other Square) int {
	dx, dy := q.To(other)
	return max(dx, -dx, dy, -dy)
}

// Along returns the square that is some steps away in a direction.
func (q Square) Along(direction Square, steps int) Square {
	return Square{q.X + direction.X*int8(steps), q.Y + direction.Y*int8(steps)}
}

func (q Square) String() string {
	column := string(rune('a' + q.X%26))
	if q.X >= 26 {
		column = "a" + column
	}
	return column + strconv.Itoa(int(q.Y)+1)
}

// MarshalText writes the square's name.
func (q Square) MarshalText() ([]byte, error) { return []byte(q.String()), nil }

var squareForm = regexp.MustCompile(`^([a-z]|a[a-f])([1-9]\d?)$`)

// UnmarshalText reads a name such as c7. The columns after z are aa to af.
func (q *Square) UnmarshalText(text []byte) error {
	parts := squareForm.FindStringSubmatch(strings.ToLower(strings.TrimSpace(string(text))))
	if parts == nil {
		return fmt.Errorf("expected a square such as c7, but found %.40q", text)
	}
	column := parts[1]
	row, _ := strconv.Atoi(parts[2])
	*q = Square{int8(26*(len(column)-1)) + int8(column[len(column)-1]-'a'), int8(row - 1)}
	return nil
}

// A Board is a set of squares: a word for each row, and a bit for each column.
type Board [MaxSide]uint32

func (b *Board) Has(q Square) bool { return b[q.Y&(MaxSide-1)]>>(q.X&(MaxSide-1))&1 != 0 }

func (b *Board) Add(q Square) { b[q.Y] |= 1 << q.X }

func (b *Board) remove(q Square) { b[q.Y] &^= 1 << q.X }

func (b *Board) Subtract(other *Board) {
	for y := range b {
		b[y] &^= other[y]
	}
}

func (b *Board) Count() (n int) {
	for _, row := range b {
		n += bits.OnesCount32(row)
	}
	return n
}

// Span returns the bits of the columns from left to right, as far as a board has them.
func Span(left, right int) uint32 {
	return uint32(1<<(min(right, MaxSide-1)+1)-uint64(1)) &^ (1<<max(left, 0) - 1)
}

// rowsAround returns the first and last rows of a board within a distance of a square.
func rowsAround(q Square, distance int) (top, bottom int) {
	return max(int(q.Y)-distance, 0), min(int(q.Y)+distance, MaxSide-1)
}

// Within returns the board's squares that lie within a distance of a square.
func (b *Board) Within(q Square, distance int) (near Board) {
	mask := Span(int(q.X)-distance, int(q.X)+distance)
	top, bottom := rowsAround(q, distance)
	for y := top; y <= bottom; y++ {
		near[y] = b[y] & mask
	}
	return near
}

// Spread adds the passable neighbours of the board's squares, all of which and
// whose neighbours lie from row top to row bottom. It reports whether any is new.
func (b *Board) Spread(passable *Board, top, bottom int) bool {
	var above, added uint32
	for y := top; y <= bottom; y++ {
		here := b[y]
		column := above | here
		if y < bottom {
			column |= b[y+1]
		}
		fresh := (column | column<<1 | column>>1) & passable[y] &^ here
		b[y] = here | fresh
		above, added = here, added|fresh
	}
	return added != 0
}

// Paths returns the squares that some steps over passable squares lead to, the origin included.
func Paths(origin Square, steps int, passable *Board) (reached Board) {
	reached.Add(origin)
	for step := 1; step <= steps; step++ {
		if top, bottom := rowsAround(origin, step); !reached.Spread(passable, top, bottom) {
			break
		}
	}
	return reached
}

// Squares yields the board's squares in reading order.
func (b *Board) Squares() iter.Seq[Square] {
	return func(yield func(Square) bool) {
		for y := range b {
			for row := b[y]; row != 0; row &= row - 1 {
				if !yield(Square{int8(bits.TrailingZeros32(row)), int8(y)}) {
					return
				}
			}
		}
	}
}
