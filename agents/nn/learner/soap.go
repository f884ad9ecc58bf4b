package learner

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/mat"

	"github.com/sandtable/sandtable/agents/nn/internal/kernel"
	"github.com/sandtable/sandtable/agents/nn/internal/network"
)

const (
	beta1, beta2 = 0.9, 0.99
	// epsilon is large enough that rounding errors, which are all that some
	// directions hold, do not update the weights.
	epsilon = 1e-6
	// The bases are found anew every basisInterval, and before that at each power of
	// two from firstBasis. Until then the optimiser is plain AdamW.
	firstBasis, basisInterval = 8, 256
	// maxSide is the longest side that gets a basis. The cost grows as its cube.
	maxSide = 320
	// tiny is the size under which a number is dropped, before it can turn denormal and slow.
	tiny = 1e-15
)

// soap is AdamW in the eigenbasis of each tensor's gradient (Vyas et al., 2024).
// Features of a position are strongly correlated, and what tells two menu entries
// apart often lies in a direction that plain Adam hardly moves along.
type soap struct {
	steps  uint64
	blocks []block
	// memory holds all that the blocks keep from step to step.
	memory []float32
	work   [3][]float32
}

// A block is one tensor, padded to whole lanes. A vector is a single row.
type block struct {
	tensor        *network.Tensor
	rows, columns side
	// mean and square are the moments of the gradient, in the bases of the sides.
	mean, square []float32
}

// A side is the rows or the columns of a block.
type side struct {
	live, size int
	// covariance is a running mean of the gradient times itself, and basis has its
	// eigenvectors as columns. Both are size by size, or empty on a side that stays as it is.
	covariance, basis []float32
}

func newSide(live int) side {
	return side{live: live, size: (live + kernel.Lane - 1) / kernel.Lane * kernel.Lane}
}

// area is the length of each of a side's matrices.
func (s *side) area() int {
	if s.live == 1 || s.size > maxSide {
		return 0
	}
	return s.size * s.size
}

func newSoap(layout *network.Layout) *soap {
	s := new(soap)
	length, largest := 0, 0
	for _, t := range layout.Tensors {
		b := block{tensor: t, rows: newSide(t.Rows), columns: newSide(t.Cols)}
		if t.Vector || t.Rows == 1 {
			b.rows, b.columns = side{live: 1, size: 1}, newSide(t.Len())
		}
		s.blocks = append(s.blocks, b)
		length += 2 * (b.area() + b.rows.area() + b.columns.area())
		largest = max(largest, b.area(), b.rows.area(), b.columns.area())
	}
	for i := range s.work {
		s.work[i] = make([]float32, largest)
	}
	s.memory = make([]float32, length)
	free := s.memory
	take := func(n int) (part []float32) {
		part, free = free[:n], free[n:]
		return part
	}
	for i := range s.blocks {
		b := &s.blocks[i]
		b.mean, b.square = take(b.area()), take(b.area())
		for _, side := range []*side{&b.rows, &b.columns} {
			side.covariance, side.basis = take(side.area()), take(side.area())
			for j := 0; j < side.area(); j += side.size + 1 {
				side.basis[j] = 1
			}
		}
	}
	return s
}

func (b *block) area() int { return b.rows.size * b.columns.size }

// step moves weights against the gradient times scale.
func (s *soap) step(weights, gradient []float32, scale float32, h Hyper) {
	s.steps++
	bias1, bias2 := 1-math.Pow(beta1, float64(s.steps)), math.Sqrt(1-math.Pow(beta2, float64(s.steps)))
	adam := kernel.AdamStep{Scale: 1, Beta1: beta1, Beta2: beta2, Rate: float32(float64(h.Rate) * bias2 / bias1), Epsilon: float32(epsilon * bias2)}
	refreshing := s.steps%basisInterval == 0 || s.steps >= firstBasis && s.steps < basisInterval && s.steps&(s.steps-1) == 0
	keep := 1 - h.Rate*h.Decay
	for i := range s.blocks {
		b := &s.blocks[i]
		size, live := b.columns.size, b.columns.live
		scaled, update := s.work[0][:b.area()], s.work[1][:b.area()]
		clear(scaled)
		for row := range b.rows.live {
			for j, g := range b.tensor.In(gradient)[row*live:][:live] {
				scaled[row*size+j] = scale * g
			}
		}
		b.observe(scaled, s.work[1], s.work[2])
		b.project(scaled, b.rows.basis, b.columns.basis, s.work[1])
		clear(update)
		kernel.Adam(update, b.mean, b.square, scaled, &adam)
		b.projectBack(update, s.work[0], s.work[2])
		for row := range b.rows.live {
			w := b.tensor.In(weights)[row*live:][:live]
			for j, by := range update[row*size:][:live] {
				w[j] = keep*w[j] + by
			}
		}
		if refreshing {
			b.refreshBasis(s.work[0])
		}
	}
}

// observe adds a gradient to the covariances.
func (b *block) observe(gradient, product, transposed []float32) {
	r, c := b.rows.size, b.columns.size
	if b.columns.area() > 0 {
		kernel.Correlate(product[:c*c], gradient, gradient, r, c, c)
		b.columns.observe(product)
	}
	if b.rows.area() > 0 {
		kernel.Transpose(transposed[:r*c], gradient, r, c)
		kernel.Affine(product[:r*r], gradient, transposed[:r*c], nil, r, c, r, false)
		b.rows.observe(product)
	}
}

func (s *side) observe(product []float32) {
	for i, v := range product[:len(s.covariance)] {
		s.covariance[i] += (1 - beta2) * (v - s.covariance[i])
	}
}

// project replaces x by leftᵀ·x·right. An empty matrix is the identity.
func (b *block) project(x, left, right, work []float32) {
	r, c := b.rows.size, b.columns.size
	if work = work[:r*c]; len(left) > 0 {
		kernel.Correlate(work, left, x, r, r, c)
		copy(x, work)
	}
	if len(right) > 0 {
		kernel.Affine(work, x, right, nil, r, c, c, false)
		copy(x, work)
	}
}

// projectBack takes x from the bases back to the tensor's own rows and columns.
func (b *block) projectBack(x, work, transposed []float32) {
	r, c := b.rows.size, b.columns.size
	if work = work[:r*c]; b.rows.area() > 0 {
		kernel.Affine(work, b.rows.basis, x, nil, r, r, c, false)
		copy(x, work)
	}
	if b.columns.area() > 0 {
		kernel.Transpose(transposed[:c*c], b.columns.basis, c, c)
		kernel.Affine(work, x, transposed[:c*c], nil, r, c, c, false)
		copy(x, work)
	}
}

// refreshBasis finds the bases anew, and carries the moments over. For the squares it
// takes the gradient's parts in the old bases as uncorrelated.
func (b *block) refreshBasis(work []float32) {
	left, right := b.rows.refreshBasis(), b.columns.refreshBasis()
	b.project(b.mean, left, right, work)
	for _, change := range [][]float32{left, right} {
		for i, v := range change {
			change[i] = v * v
		}
	}
	b.project(b.square, left, right, work)
}

// refreshBasis finds the basis anew, and returns the new one in terms of the old.
func (s *side) refreshBasis() []float32 {
	if s.area() == 0 {
		return nil
	}
	dropTiny(s.covariance)
	covariance := mat.NewSymDense(s.live, nil)
	for i := range s.live {
		for j := i; j < s.live; j++ {
			covariance.SetSym(i, j, float64(s.covariance[i*s.size+j]))
		}
	}
	old := slices.Clone(s.basis)
	var eigen mat.EigenSym
	if eigen.Factorize(covariance, true) {
		var vectors mat.Dense
		eigen.VectorsTo(&vectors)
		for i := range s.live {
			for j, v := range vectors.RawRowView(i) {
				s.basis[i*s.size+j] = float32(v)
			}
		}
		dropTiny(s.basis)
	}
	change := make([]float32, s.area())
	kernel.Correlate(change, old, s.basis, s.size, s.size, s.size)
	return change
}

func dropTiny(values []float32) {
	for i, v := range values {
		if -tiny < v && v < tiny {
			values[i] = 0
		}
	}
}
