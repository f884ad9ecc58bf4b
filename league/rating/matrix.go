package rating

import (
	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"
)

// A laplacian is the matrix of a graph whose edges have weights.
type laplacian struct {
	nodes int
	edges []edge
}

type edge struct {
	a, b   int
	weight float64
}

// apply sets product to the matrix times x.
func (l laplacian) apply(product, x []float64) {
	clear(product)
	for _, e := range l.edges {
		flow := e.weight * (x[e.a] - x[e.b])
		product[e.a] += flow
		product[e.b] -= flow
	}
}

// ridge, on the diagonal, outweighs rounding where an edge's weight vanishes.
const ridge = 1e-12

// dense returns the matrix of a connected graph, made invertible. Games say nothing of the
// mean strength, so that is held by a constant added throughout, which leaves all
// differences as they are.
func (l laplacian) dense() *mat.SymDense {
	h := mat.NewSymDense(l.nodes, nil)
	for _, e := range l.edges {
		join(h, e.a, e.b, e.weight)
	}
	for i := range l.nodes {
		h.SetSym(i, i, h.At(i, i)*(1+ridge)+ridge)
		for j := i; j < l.nodes; j++ {
			h.SetSym(i, j, h.At(i, j)+1/float64(l.nodes))
		}
	}
	return h
}

// join adds to a graph's Laplacian the weight of an edge.
func join(laplacian *mat.SymDense, a, b int, weight float64) {
	laplacian.SetSym(a, a, laplacian.At(a, a)+weight)
	laplacian.SetSym(b, b, laplacian.At(b, b)+weight)
	laplacian.SetSym(a, b, laplacian.At(a, b)-weight)
}

func factorise(h *mat.SymDense) *mat.Cholesky {
	var factor mat.Cholesky
	if !factor.Factorize(h) {
		panic("rating: an information matrix is not positive definite")
	}
	return &factor
}

// denseNodes is the size up to which dense methods, whose time grows with its cube, cost nothing.
const denseNodes = 128

// solve returns the x with a mean of zero that the matrix takes to b, whose sum is zero.
func (l laplacian) solve(b []float64) []float64 {
	if l.nodes > denseNodes {
		return l.conjugateGradients(b)
	}
	x := mat.NewVecDense(l.nodes, nil)
	// The only error is a warning of poor conditioning, which a line search survives.
	_ = factorise(l.dense()).SolveVecTo(x, mat.NewVecDense(l.nodes, b))
	return x.RawVector().Data
}

// conjugateGradients is preconditioned by the diagonal.
func (l laplacian) conjugateGradients(b []float64) []float64 {
	const tolerance = 1e-14 // Of the squared residual, against its first value.
	vector := func() []float64 { return make([]float64, l.nodes) }
	x, residual, scaled, direction, product, diagonal := vector(), vector(), vector(), vector(), vector(), l.diagonal()
	copy(residual, b)
	center(residual)
	floats.DivTo(direction, residual, diagonal)
	size := floats.Dot(residual, direction)
	goal := tolerance * size
	for range 4 * l.nodes {
		l.apply(product, direction)
		curvature := floats.Dot(direction, product)
		if size <= goal || curvature <= 0 {
			break
		}
		floats.AddScaled(x, size/curvature, direction)
		floats.AddScaled(residual, -size/curvature, product)
		floats.DivTo(scaled, residual, diagonal)
		next := floats.Dot(residual, scaled)
		floats.AddScaledTo(direction, scaled, next/size, direction)
		size = next
	}
	center(x)
	return x
}

func (l laplacian) diagonal() []float64 {
	diagonal := make([]float64, l.nodes)
	floats.AddConst(ridge, diagonal)
	for _, e := range l.edges {
		diagonal[e.a] += e.weight
		diagonal[e.b] += e.weight
	}
	return diagonal
}

func center(x []float64) { floats.AddConst(-floats.Sum(x)/float64(len(x)), x) }

// inverse is that of [laplacian.dense].
func (l laplacian) inverse() *mat.Dense {
	if l.nodes <= denseNodes {
		return invert(l.dense())
	}
	return sweep(l.dense())
}

func invert(h *mat.SymDense) *mat.Dense {
	var inverse mat.SymDense
	_ = factorise(h).InverseTo(&inverse) // Only ever a warning, as in solve.
	return mat.DenseCopyOf(&inverse)
}

// sweep inverts a large matrix in place by the sweep operator (Goodnight, 1979), a block of
// pivots at a time. It takes half the time of gonum's inverse, whose products reuse no load.
func sweep(h *mat.SymDense) *mat.Dense {
	const blockPivots = 48
	n := h.SymmetricDim()
	a := mat.NewDense(n, n, h.RawSymmetric().Data)
	for from := 0; from < n; from += blockPivots {
		width := min(blockPivots, n-from)
		columns := mat.NewDense(n, width, nil)
		for i := range n {
			for k := range width {
				columns.Set(i, k, h.At(i, from+k))
			}
		}
		pivots := invert(h.SliceSym(from, from+width).(*mat.SymDense))
		var scaled mat.Dense
		scaled.Mul(columns, pivots)
		subtractProducts(a, &scaled, columns)
		for i := range n {
			for k := range width {
				if i >= from && i < from+width {
					h.SetSym(i, from+k, -pivots.At(i-from, k))
				} else {
					h.SetSym(i, from+k, scaled.At(i, k))
				}
			}
		}
	}
	for i := range n {
		for j := i; j < n; j++ {
			a.Set(i, j, -a.At(i, j))
			a.Set(j, i, a.At(i, j))
		}
	}
	return a
}

// subtractProducts takes from the upper triangle of c the product of a and the transpose of b.
// It works on tiles of two rows by three columns, whose sums stay in registers.
func subtractProducts(c, a, b *mat.Dense) {
	n, _ := c.Dims()
	last := n - 1
	for i := 0; i < n; i += 2 {
		a0, a1 := a.RawRowView(i), a.RawRowView(min(i+1, last))
		c0, c1 := c.RawRowView(i), c.RawRowView(min(i+1, last))
		for j := i; j < n; j += 3 {
			upper, lower := tile(a0, a1, b.RawRowView(j), b.RawRowView(min(j+1, last)), b.RawRowView(min(j+2, last)))
			for k := range min(3, n-j) {
				c0[j+k] -= upper[k]
				if i < last {
					c1[j+k] -= lower[k]
				}
			}
		}
	}
}

func tile(a0, a1, b0, b1, b2 []float64) (upper, lower [3]float64) {
	a1, b0, b1, b2 = a1[:len(a0)], b0[:len(a0)], b1[:len(a0)], b2[:len(a0)]
	var s00, s01, s02, s10, s11, s12 float64
	for k, x := range a0 {
		y := a1[k]
		s00, s10 = s00+x*b0[k], s10+y*b0[k]
		s01, s11 = s01+x*b1[k], s11+y*b1[k]
		s02, s12 = s02+x*b2[k], s12+y*b2[k]
	}
	return [3]float64{s00, s01, s02}, [3]float64{s10, s11, s12}
}

// gap returns the variance of a difference, given a covariance matrix.
func gap(covariance *mat.Dense, a, b int) float64 {
	return max(0, covariance.At(a, a)+covariance.At(b, b)-2*covariance.At(a, b))
}

// A sandwich is the covariance bread * filling * bread. Its elements are made as they are needed.
type sandwich struct {
	// half is bread * filling.
	bread, half *mat.Dense
	diagonal    []float64
}

func newSandwich(bread *mat.Dense, filling laplacian) *sandwich {
	s := &sandwich{bread: bread, half: mat.NewDense(filling.nodes, filling.nodes, nil)}
	for i := range filling.nodes {
		filling.apply(s.half.RawRowView(i), bread.RawRowView(i))
		s.diagonal = append(s.diagonal, s.at(i, i))
	}
	return s
}

func (s *sandwich) at(a, b int) float64 {
	return floats.Dot(s.half.RawRowView(a), s.bread.RawRowView(b))
}

func (s *sandwich) gap(a, b int) float64 { return max(0, s.diagonal[a]+s.diagonal[b]-2*s.at(a, b)) }

// gapsFrom returns the variance of each node's distance from a weighted mean of them.
func (s *sandwich) gapsFrom(weights []float64) []float64 {
	var inner, outer mat.VecDense
	inner.MulVec(s.bread, mat.NewVecDense(len(weights), weights))
	outer.MulVec(s.half, &inner)
	shared := outer.RawVector().Data
	ofMean := floats.Dot(weights, shared)
	gaps := make([]float64, len(weights))
	for i := range gaps {
		gaps[i] = max(0, s.diagonal[i]-2*shared[i]+ofMean)
	}
	return gaps
}
