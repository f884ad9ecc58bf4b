package learner

import (
	"cmp"
	"math"
	"slices"

	"gonum.org/v1/gonum/mat"

	"github.com/sandtable/sandtable/agents/nn/internal/kernel"
	"github.com/sandtable/sandtable/agents/nn/internal/network"
)

const (
	beta1, beta2 = 0.9, 0.99
	// epsilon is large enough that rounding errors, which are all that some
	// directions hold, do not move the weights.
	epsilon = 1e-6
	// The bases are found anew every basisInterval steps, and before that at each
	// power of two from firstBasis. Until then the optimiser is plain AdamW.
	firstBasis, basisInterval = 8, 256
	// After the first basisInterval, the covariances take in one gradient in so many.
	covarianceInterval = 4
	// maxSide is the longest side that gets a basis. The cost grows as its cube.
	maxSide = 320
	// tiny is the size under which a number is dropped, before it can turn denormal and slow.
	tiny = 1e-15
)

// soap is AdamW in the eigenbasis of each tensor's gradient (Vyas et al., 2024).
// Features of a position are strongly correlated, and what tells two menu entries
// apart often lies in a direction that plain Adam hardly moves along.
type soap struct {
	steps uint64
	// blocks are the largest first, so that threads finish together.
	blocks []block
	// memory holds all that the blocks keep from step to step.
	memory []float32
	// largest is the most elements in any matrix of a block.
	largest int
}

// A block is one tensor, padded to whole lanes. A vector is a single row.
type block struct {
	tensor        *network.Tensor
	rows, columns side
	// mean and square are the moments of the gradient, in the bases of the sides.
	mean, square []float32
	// inverse is the transpose of the columns' basis.
	inverse []float32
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
	length := 0
	for _, t := range layout.Tensors {
		b := block{tensor: t, rows: newSide(t.Rows), columns: newSide(t.Cols)}
		if t.Vector || t.Rows == 1 {
			b.rows, b.columns = side{live: 1, size: 1}, newSide(t.Len())
		}
		s.blocks = append(s.blocks, b)
		length += 2 * (b.area() + b.rows.area() + b.columns.area())
		s.largest = max(s.largest, b.area(), b.rows.area(), b.columns.area())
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
		b.inverse = slices.Clone(b.columns.basis)
	}
	slices.SortStableFunc(s.blocks, func(a, b block) int { return cmp.Compare(b.area(), a.area()) })
	return s
}

func (b *block) area() int { return b.rows.size * b.columns.size }

// A soapStep is what all blocks share in one step.
type soapStep struct {
	weights, gradient []float32
	// scale multiplies the gradient, and keep the weights. rate and epsilon allow for the moments' bias.
	scale, keep, rate, epsilon float32
	// covarianceShare is the weight of this gradient in the covariances.
	covarianceShare float32
	refresh         bool
}

// next counts a step, which moves weights against the gradient times scale once each block has taken it.
func (s *soap) next(weights, gradient []float32, scale float32, h Hyper) soapStep {
	s.steps++
	bias1, bias2 := 1-math.Pow(beta1, float64(s.steps)), math.Sqrt(1-math.Pow(beta2, float64(s.steps)))
	step := soapStep{
		weights: weights, gradient: gradient, scale: scale, keep: 1 - h.Rate*h.Decay,
		rate: float32(float64(h.Rate) * bias2 / bias1), epsilon: float32(epsilon * bias2),
	}
	if s.steps <= basisInterval {
		step.covarianceShare = 1 - beta2
		step.refresh = s.steps >= firstBasis && s.steps&(s.steps-1) == 0
	} else if s.steps%covarianceInterval == 0 {
		step.covarianceShare = float32(1 - math.Pow(beta2, covarianceInterval))
		step.refresh = s.steps%basisInterval == 0
	}
	return step
}

// scratch is one thread's room for three matrices of any block.
type scratch [3][]float32

func (s *soap) newScratch() (room scratch) {
	for i := range room {
		room[i] = make([]float32, s.largest)
	}
	return room
}

func (b *block) take(step *soapStep, room scratch) {
	x, spare := room[0][:b.area()], room[1][:b.area()]
	clear(x)
	b.eachRow(step.gradient, x, func(own, padded []float32) { kernel.Blend(padded, 1, own, step.scale) })
	if step.covarianceShare > 0 {
		b.observe(x, step.covarianceShare, room[1], room[2])
	}
	x, spare = b.project(x, spare, b.rows.basis, b.columns.basis)
	kernel.Adam(x, b.mean, b.square, beta1, beta2, step.epsilon)
	x = b.projectBack(x, spare)
	b.eachRow(step.weights, x, func(own, padded []float32) { kernel.Blend(own, step.keep, padded, -step.rate) })
	if step.refresh {
		b.refreshBases(room[0][:b.area()])
		dropTiny(b.tensor.In(step.weights))
	}
}

// eachRow pairs the tensor's part of all with a padded matrix, in as few pieces as it can.
func (b *block) eachRow(all, padded []float32, visit func(own, padded []float32)) {
	own, live := b.tensor.In(all), b.columns.live
	if live == b.columns.size {
		visit(own, padded[:len(own)])
		return
	}
	for row := range b.rows.live {
		visit(own[row*live:][:live], padded[row*b.columns.size:][:live])
	}
}

// observe adds a gradient to the covariances.
func (b *block) observe(gradient []float32, share float32, product, transposed []float32) {
	r, c := b.rows.size, b.columns.size
	if b.columns.area() > 0 {
		kernel.Correlate(product, gradient, gradient, r, c, c)
		kernel.Blend(b.columns.covariance, 1-share, product[:c*c], share)
	}
	if b.rows.area() > 0 {
		kernel.Transpose(transposed, gradient, r, c)
		kernel.Affine(product, gradient, transposed, nil, r, c, r, false)
		kernel.Blend(b.rows.covariance, 1-share, product[:r*r], share)
	}
}

// project returns leftᵀ·x·right in the memory of x or of spare, and then the other.
// An empty matrix is the identity.
func (b *block) project(x, spare, left, right []float32) (result, other []float32) {
	r, c := b.rows.size, b.columns.size
	if len(left) > 0 {
		kernel.Correlate(spare, left, x, r, r, c)
		x, spare = spare, x
	}
	if len(right) > 0 {
		kernel.Affine(spare, x, right, nil, r, c, c, false)
		x, spare = spare, x
	}
	return x, spare
}

// projectBack takes x from the bases back to the tensor's own rows and columns.
func (b *block) projectBack(x, spare []float32) []float32 {
	if r := b.rows.size; b.rows.area() > 0 {
		kernel.Affine(spare, b.rows.basis, x, nil, r, r, b.columns.size, false)
		x, spare = spare, x
	}
	x, _ = b.project(x, spare, nil, b.inverse)
	return x
}

// refreshBases finds the bases anew, and carries the moments over. For the squares
// it takes the gradient's parts in the old bases as uncorrelated.
func (b *block) refreshBases(spare []float32) {
	left, right := b.rows.refreshBasis(), b.columns.refreshBasis()
	b.invert()
	mean, _ := b.project(b.mean, spare, left, right)
	copy(b.mean, mean)
	for _, change := range [][]float32{left, right} {
		for i, v := range change {
			change[i] = v * v
		}
	}
	square, _ := b.project(b.square, spare, left, right)
	copy(b.square, square)
}

func (b *block) invert() {
	if b.columns.area() > 0 {
		kernel.Transpose(b.inverse, b.columns.basis, b.columns.size, b.columns.size)
	}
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
