package battle

import (
	"fmt"
	"iter"
	"math/bits"
	"regexp"
	"strconv"
	"strings"
)

// maxSide is the most columns or rows of a map: a row is one word of a board.
const maxSide = 32

// A square is a column and a row, counted from a1. Row 1 is the top of a board,
// and comes first in reading order, though the page draws it at the bottom.
type square struct{ x, y int8 }

var nowhere = square{-1, -1}

// directions holds the eight steps to a square's neighbours, in reading order.
var directions = [8]square{{-1, -1}, {0, -1}, {1, -1}, {-1, 0}, {1, 0}, {-1, 1}, {0, 1}, {1, 1}}

func abs(n int) int { return max(n, -n) }

// to returns the offset of another square.
func (q square) to(other square) (dx, dy int) { return int(other.x - q.x), int(other.y - q.y) }

// distance counts steps in the eight directions.
func (q square) distance(other square) int {
	dx, dy := q.to(other)
	return max(dx, -dx, dy, -dy)
}

// along returns the square that is some steps away in a direction.
func (q square) along(direction square, steps int) square {
	return square{q.x + direction.x*int8(steps), q.y + direction.y*int8(steps)}
}

func (q square) String() string {
	column := string(rune('a' + q.x%26))
	if q.x >= 26 {
		column = "a" + column
	}
	return column + strconv.Itoa(int(q.y)+1)
}

// MarshalText writes the square's name.
func (q square) MarshalText() ([]byte, error) { return []byte(q.String()), nil }

var squareForm = regexp.MustCompile(`^([a-z]|a[a-f])([1-9]\d?)$`)

// UnmarshalText reads a name such as c7. The columns after z are aa to af.
func (q *square) UnmarshalText(text []byte) error {
	parts := squareForm.FindStringSubmatch(strings.ToLower(strings.TrimSpace(string(text))))
	if parts == nil {
		return fmt.Errorf("expected a square such as c7, but found %.40q", text)
	}
	column := parts[1]
	row, _ := strconv.Atoi(parts[2])
	*q = square{int8(26*(len(column)-1)) + int8(column[len(column)-1]-'a'), int8(row - 1)}
	return nil
}

// A board is a set of squares: a word for each row, and a bit for each column.
type board [maxSide]uint32

func (b *board) has(q square) bool { return b[q.y&(maxSide-1)]>>(q.x&(maxSide-1))&1 != 0 }

func (b *board) add(q square) { b[q.y] |= 1 << q.x }

func (b *board) remove(q square) { b[q.y] &^= 1 << q.x }

func (b *board) subtract(other *board) {
	for y := range b {
		b[y] &^= other[y]
	}
}

func (b *board) count() (n int) {
	for _, row := range b {
		n += bits.OnesCount32(row)
	}
	return n
}

// span returns the bits of the columns from left to right, as far as a board has them.
func span(left, right int) uint32 {
	return uint32(1<<(min(right, maxSide-1)+1)-uint64(1)) &^ (1<<max(left, 0) - 1)
}

// rowsAround returns the first and last rows of a board within a distance of a square.
func rowsAround(q square, distance int) (top, bottom int) {
	return max(int(q.y)-distance, 0), min(int(q.y)+distance, maxSide-1)
}

// within returns the board's squares that lie within a distance of a square.
func (b *board) within(q square, distance int) (near board) {
	mask := span(int(q.x)-distance, int(q.x)+distance)
	top, bottom := rowsAround(q, distance)
	for y := top; y <= bottom; y++ {
		near[y] = b[y] & mask
	}
	return near
}

// spread adds the passable neighbours of the board's squares, all of which and
// whose neighbours lie from row top to row bottom. It reports whether any is new.
func (b *board) spread(passable *board, top, bottom int) bool {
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

// paths returns the squares that some steps over passable squares lead to, the origin included.
func paths(origin square, steps int, passable *board) (reached board) {
	reached.add(origin)
	for step := 1; step <= steps; step++ {
		if top, bottom := rowsAround(origin, step); !reached.spread(passable, top, bottom) {
			break
		}
	}
	return reached
}

// squares yields the board's squares in reading order.
func (b *board) squares() iter.Seq[square] {
	return func(yield func(square) bool) {
		for y := range b {
			for row := b[y]; row != 0; row &= row - 1 {
				if !yield(square{int8(bits.TrailingZeros32(row)), int8(y)}) {
					return
				}
			}
		}
	}
}
