package connect4

import "math/bits"

const (
	columns = 7
	rows    = 6
	// stride leaves an unused bit above each column, so that no line wraps round.
	stride = rows + 1
)

// cells is a set of cells: the bit of a cell is column*stride + row, counted
// from 0 at the bottom left. The layout is John Tromp's, from Fhourstones.
type cells uint64

const (
	firstColumn cells = 1<<rows - 1
	bottomRow   cells = (1<<(columns*stride) - 1) / (1<<stride - 1)
	board             = bottomRow * firstColumn
	topRow            = bottomRow << (rows - 1)
	// oddRows is the first, third and fifth rows.
	oddRows = bottomRow * 0b010101
)

// The directions of a line, as the distance between the bits of its cells.
const (
	up      = 1
	across  = stride
	falling = stride - 1
	rising  = stride + 1
)

func column(c int) cells { return firstColumn << (uint(c) * stride & 63) }

func (c cells) count() int { return bits.OnesCount64(uint64(c)) }

// place returns the column and row of a single cell.
func (c cells) place() (column, row int) {
	bit := bits.TrailingZeros64(uint64(c))
	return bit / stride, bit % stride
}

// lines returns the first cell of each line of four in a direction that lies within c.
func (c cells) lines(step uint) cells {
	pairs := c & (c >> step)
	return pairs & (pairs >> (2 * step))
}

func (c cells) lineCount() int {
	return c.lines(up).count() + c.lines(across).count() + c.lines(falling).count() + c.lines(rising).count()
}

// completions returns the cells, taken or not, that would give c a line of four.
func (c cells) completions() cells {
	return (c<<1&(c<<2)&(c<<3) | c.gaps(across) | c.gaps(falling) | c.gaps(rising)) & board
}

func (c cells) gaps(step uint) cells {
	before, after := c<<step, c>>step
	return before&(before<<step)&(c<<(3*step)|after) | after&(after>>step)&(c>>(3*step)|before)
}

// landings returns the lowest free cell of each column, where c is all discs.
func (c cells) landings() cells { return (c + bottomRow) & board }

// above returns the cells over any of c in the same column.
func (c cells) above() cells {
	// The unused bit ends each column's borrow, which marks up to its lowest cell.
	capped := c | topRow<<1
	return board &^ (capped ^ (capped - bottomRow))
}

func (c cells) mirrored() cells {
	var m cells
	for i := range columns {
		m = m<<stride | c>>(i*stride)&firstColumn
	}
	return m
}
