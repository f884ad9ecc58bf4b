package kernel

import (
	"math"
	"math/bits"
	"slices"
)

// Sparse is a matrix of which only the columns that hold anything are multiplied.
// Most of a menu's features are for other kinds of action, and most of a ReLU's
// outputs are zero. Results are those of the dense functions. The zero value is ready for [Sparse.Set].
type Sparse struct {
	x          []float32
	rows, cols int
	// marks has a bit for each column that is not all zero, unless dense is set. list numbers them.
	marks, list []uint16
	dense       bool
}

type columnScan struct {
	x []float32
	// marks gets a bit for each column of each lane. The last lane overlaps the one before.
	marks       []uint16
	rows, width int
}

// markWords is the length of the marks of so many columns.
func markWords(cols int) int { return (cols + 63) / 64 * (64 / Lane) }

// Set makes it x, which is rows×cols and must not change while it is in use.
func (s *Sparse) Set(x []float32, rows, cols int) {
	s.x, s.rows, s.cols = x[:rows*cols], rows, cols
	s.dense = cols < Lane || cols > math.MaxUint16
	if s.dense {
		return
	}
	lanes, words := (cols+Lane-1)/Lane, markWords(cols)
	s.marks = slices.Grow(s.marks[:0], words)[:words]
	*(*[64 / Lane]uint16)(s.marks[words-64/Lane:]) = [64 / Lane]uint16{}
	var p columnScan
	p.x, p.marks, p.rows, p.width = s.x, s.marks[:lanes], rows, cols
	nonzero(&p)
	if overlap := lanes*Lane - cols; overlap > 0 {
		s.marks[lanes-1] >>= overlap
	}
}

// Rows is the number of rows.
func (s *Sparse) Rows() int { return s.rows }

// Used is the number of columns that are multiplied.
func (s *Sparse) Used() (count int) {
	if s.dense {
		return s.cols
	}
	for _, mark := range s.marks {
		count += bits.OnesCount16(mark)
	}
	return count
}

// Affine is the function [Affine] with this matrix as x.
func (s *Sparse) Affine(dst, w, base []float32, out int, relu bool) {
	var p product
	p.setAffine(dst, s.x, w, base, s.rows, s.cols, out, relu)
	if s.dense {
		multiply(&p)
		return
	}
	p.marks = s.marks
	multiplyGathered(&p)
}

// AddCorrelation adds to dst what [Correlate] would set it to, with this matrix as x.
func (s *Sparse) AddCorrelation(dst, y []float32, out int) {
	p := product{
		dst: dst[:s.cols*out], a: s.x, b: y[:s.rows*out],
		rows: s.cols, inner: s.rows, cols: out, aRow: 1, aStep: s.cols, bRow: out,
	}
	if s.dense {
		p.base, p.baseRow = p.dst, out
		multiply(&p)
		return
	}
	list := s.list[:0]
	for lane, mark := range s.marks {
		for ; mark != 0; mark &= mark - 1 {
			list = append(list, uint16(lane*Lane+bits.TrailingZeros16(mark)))
		}
	}
	s.list, p.list, p.rows = list, list, len(list)
	multiplyScattered(&p)
}
