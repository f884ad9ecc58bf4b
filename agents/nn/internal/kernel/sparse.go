package kernel

import (
	"math"
	"slices"
	"unsafe"
)

// Sparse is a matrix of which only the columns that hold anything are multiplied.
// Most of a menu's features are for other kinds of action, and most of a ReLU's
// outputs are zero. Results are those of the dense functions. The zero value is ready for [Sparse.Set].
type Sparse struct {
	x          []float32
	rows, cols int
	// used lists the columns that are not all zero. It is not made if dense is set.
	used  []uint16
	dense bool
	marks []uint16
}

type columnScan struct {
	x []float32
	// marks gets a bit for each column of each lane. The last lane overlaps the one before.
	marks       []uint16
	rows, width int
}

type bitList struct {
	// places holds eight 16-bit numbers.
	places [2]uint64
	count  int
}

// setBits lists the set bits of each byte.
var setBits = func() (table [256]bitList) {
	for mark := range table {
		list := &table[mark]
		for bit := range uint16(8) {
			if mark>>bit&1 == 1 {
				(*[8]uint16)(unsafe.Pointer(&list.places))[list.count] = bit
				list.count++
			}
		}
	}
	return table
}()

// Set makes it x, which is rows×cols and must not change while it is in use.
func (s *Sparse) Set(x []float32, rows, cols int) {
	s.x, s.rows, s.cols = x[:rows*cols], rows, cols
	s.dense = cols < Lane || cols > math.MaxUint16-Lane
	if s.dense {
		return
	}
	lanes := (cols + Lane - 1) / Lane
	if cap(s.marks) < lanes {
		s.marks, s.used = make([]uint16, lanes), slices.Grow(s.used[:0], (lanes+1)*Lane)
	}
	marks := s.marks[:lanes]
	nonzero(&columnScan{s.x, marks, rows, cols})
	marks[lanes-1] >>= lanes*Lane - cols
	s.used = listMarked(s.used[:cap(s.used)], marks)
}

// listMarked returns the numbers of the set bits, in a list that has a lane of room to spare.
func listMarked(list, marks []uint16) []uint16 {
	const eachOfFour = 0x0001_0001_0001_0001
	count, first := 0, uint64(0)
	for _, mark := range marks {
		// Each byte writes eight numbers, of which as many are kept as it has bits.
		low, high, room := &setBits[uint8(mark)], &setBits[mark>>8], unsafe.Pointer((*[Lane]uint16)(list[count:]))
		to := (*[2]uint64)(room)
		to[0], to[1] = low.places[0]+first, low.places[1]+first
		first += 8 * eachOfFour
		to = (*[2]uint64)(unsafe.Add(room, 2*low.count))
		to[0], to[1] = high.places[0]+first, high.places[1]+first
		first += 8 * eachOfFour
		count += low.count + high.count
	}
	return list[:count]
}

// Rows is the number of rows.
func (s *Sparse) Rows() int { return s.rows }

// Used is the number of columns that are multiplied.
func (s *Sparse) Used() int {
	if s.dense {
		return s.cols
	}
	return len(s.used)
}

// Affine is the function [Affine] with this matrix as x.
func (s *Sparse) Affine(dst, w, base []float32, out int, relu bool) {
	var p product
	p.setAffine(dst, s.x, w, base, s.rows, s.cols, out, relu)
	if s.Used() == s.cols {
		multiply(&p)
		return
	}
	p.list, p.inner = s.used, len(s.used)
	multiplyGathered(&p)
}

// AddCorrelation adds to dst what [Correlate] would set it to, with this matrix as x.
func (s *Sparse) AddCorrelation(dst, y []float32, out int) {
	p := product{
		dst: dst[:s.cols*out], a: s.x, b: y[:s.rows*out],
		rows: s.Used(), inner: s.rows, cols: out, aRow: 1, aStep: s.cols, bRow: out,
	}
	if s.dense {
		p.base, p.baseRow = p.dst, out
		multiply(&p)
		return
	}
	p.list = s.used
	multiplyScattered(&p)
}
