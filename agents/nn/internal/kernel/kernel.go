// Package kernel is the arithmetic of the network: products, pooling and the
// optimiser's step over float32 matrices stored row by row.
//
// Each kernel has generated forms in AVX2, AVX-512 and NEON, which give the same
// bits, and a portable twin, which rounds differently. A row of a result never
// depends on the rows beside it, so a position gets the same answer in any batch.
// The functions here check their slices' lengths, but trust the row numbers in a
// [Move] and in a list of groups.
package kernel

//go:generate go run ./generate

// Lane is the number that every width must be a multiple of, unless a function
// says otherwise.
const Lane = 16

// The structs in this package are the kernels' arguments. The assembly reads their fields by name.
// Inference sets them field by field, as a literal may be built elsewhere and copied.

// A product describes dst = base + a·b. Strides are in elements.
type product struct {
	// A base of nil is zero.
	dst, a, b, base   []float32
	rows, inner, cols int
	aRow, aStep       int // from one row of a to the next, and along a row
	bRow              int
	baseRow           int // 0 repeats one row
	relu              int // 0 or 1
	// marks has a bit for each inner step of a gathered product, in whole words of 64.
	// list numbers the rows of a scattered one.
	marks, list []uint16
}

func (p *product) setAffine(dst, x, w, base []float32, rows, in, out int, relu bool) {
	p.dst, p.a, p.b = dst[:rows*out], x[:rows*in], w[:in*out]
	p.rows, p.inner, p.cols = rows, in, out
	p.aRow, p.aStep, p.bRow = in, 1, out
	if relu {
		p.relu = 1
	}
	if len(base) == out {
		p.base = base
	} else if len(base) != 0 {
		p.base, p.baseRow = base[:rows*out], out
	}
}

// Affine sets dst (rows×out) to base + x·w, or its ReLU, where x is rows×in, w is
// in×out and in is any number. Base is nil, one row to repeat, or a matrix like
// dst, which may be dst itself.
func Affine(dst, x, w, base []float32, rows, in, out int, relu bool) {
	var p product
	p.setAffine(dst, x, w, base, rows, in, out, relu)
	multiply(&p)
}

// Correlate sets dst (in×out) to xᵀ·y, where x is rows×in, y is rows×out and in
// is any number. That is the gradient of the weights of [Affine].
func Correlate(dst, x, y []float32, rows, in, out int) {
	// Each block of rows is read many times, so it must fit the first-level cache.
	const blockFloats, leastRows = 6000, 24
	block := max(blockFloats/(in+out), leastRows)
	p := product{dst: dst[:in*out], rows: in, cols: out, aRow: 1, aStep: in, bRow: out}
	if rows == 0 {
		clear(p.dst)
	}
	for from := 0; from < rows; from += block {
		to := min(from+block, rows)
		p.a, p.b, p.inner = x[from*in:to*in], y[from*out:to*out], to-from
		multiply(&p)
		p.base, p.baseRow = p.dst, out
	}
}

// SumRows sets dst, of any width, to the sum of the rows of x, each times its weight.
func SumRows(dst, x, weights []float32) {
	width := len(dst)
	p := product{dst: dst, a: weights, b: x[:len(weights)*width], rows: 1, inner: len(weights), aStep: 1, bRow: width}
	if width < Lane || len(weights) == 0 {
		p.cols = width
		multiplyPortable(&p)
		return
	}
	p.cols = whole(width)
	multiply(&p)
	if p.cols < width { // the last lane overlaps the one before
		p.dst, p.b, p.cols = dst[width-Lane:], p.b[width-Lane:], Lane
		multiply(&p)
	}
}

// whole returns how many of n elements fill lanes. A portable twin takes the rest.
func whole(n int) int { return n - n%Lane }

type dots struct {
	// last holds the weights of the last lane, with zeros where that overlaps the one before.
	dst, x, w, last []float32
	rows, width     int
}

// AddDots adds to each element of dst the dot product of w, of any width, and that row of x.
func AddDots(dst, x, w []float32) {
	width := len(w)
	var p dots
	p.dst, p.x, p.w, p.rows, p.width = dst, x[:len(dst)*width], w, len(dst), width
	if width < Lane {
		addDotsPortable(&p)
		return
	}
	var last [Lane]float32
	p.last = w[width-Lane:]
	if rest := width % Lane; rest > 0 {
		copy(last[Lane-rest:], w[width-rest:])
		p.last = last[:]
	}
	addDots(&p)
}

type blending struct {
	dst, src    []float32
	count       int
	keep, scale float32
}

// Blend sets dst, which must be finite, to keep×dst + scale×src, for the length of src.
func Blend(dst []float32, keep float32, src []float32, scale float32) {
	n := whole(len(src))
	blend(&blending{dst[:n], src, n, keep, scale})
	blendPortable(&blending{dst[n:len(src)], src[n:], len(src) - n, keep, scale})
}

// Add adds src, of any length, to dst.
func Add(dst, src []float32) { Blend(dst, 1, src, 1) }

type gating struct {
	dst, gradient, output []float32
	count                 int
}

// Gate sets dst, in whole lanes, to gradient where output is positive and to zero
// elsewhere, which is the gradient of a ReLU.
func Gate(dst, gradient, output []float32) {
	n := whole(len(dst))
	gate(&gating{dst, gradient[:n], output[:n], n})
}

// Transpose sets dst to the transpose of x, which is rows×cols, both in whole lanes.
func Transpose(dst, x []float32, rows, cols int) {
	for i := 0; i < rows; i += 4 {
		a, b, c, d := x[i*cols:][:cols], x[(i+1)*cols:][:cols], x[(i+2)*cols:][:cols], x[(i+3)*cols:][:cols]
		for j := range a {
			to := dst[j*rows+i : j*rows+i+4]
			to[0], to[1], to[2], to[3] = a[j], b[j], c[j], d[j]
		}
	}
}

// A Move is one element of a sparse matrix: it adds a row, times Weight, to another.
type Move struct {
	To, From int32
	Weight   float32
}

type mixing struct {
	dst, src     []float32
	moves        []Move
	count, width int
}

// Mix carries out moves from the rows of src to those of dst.
func Mix(dst, src []float32, moves []Move, width int) {
	var p mixing
	p.dst, p.src, p.moves, p.count, p.width = dst, src, moves, len(moves), width
	mix(&p)
}

// Unmix carries out moves backwards, To to From, which is the gradient of [Mix].
func Unmix(dst, src []float32, moves []Move, width int) {
	unmix(&mixing{dst, src, moves, len(moves), width})
}

// sumScale keeps the sum of a group's rows near the size of their maximum.
const sumScale = 0.125

type pooling struct {
	// dst and gradient are for unpool alone.
	dst, x, pooled, gradient []float32
	groups                   []int32
	rows, width              int
	scale                    float32
}

// Pool gathers each row of x into its group. A group has two rows of dst: the
// sum times sumScale, and the maximum. Both go on from what dst holds.
func Pool(dst, x []float32, groups []int32, width int) {
	var p pooling
	p.x, p.pooled, p.groups = x[:len(groups)*width], dst, groups
	p.rows, p.width, p.scale = len(groups), width, sumScale
	pool(&p)
}

// Unpool sets dst to the gradient of the x that [Pool] made pooled from. Of rows
// that tie for a maximum the first takes its gradient, which Unpool then clears.
func Unpool(dst, x, pooled, gradient []float32, groups []int32, width int) {
	n := len(groups) * width
	unpool(&pooling{dst[:n], x[:n], pooled, gradient[:len(pooled)], groups, len(groups), width, sumScale})
}

// tiny is the size under which Adam rounds to zero. Its square is still a normal
// number; denormal ones are many times slower on some processors.
const tiny = 1e-15

type adamUpdate struct {
	gradient, mean, square []float32
	count                  int
	// Each rest is one less its beta.
	beta1, rest1, beta2, rest2, epsilon, tiny float32
}

// Adam updates the two moments of a gradient, in whole lanes, and replaces the
// gradient by mean / (√square + epsilon).
func Adam(gradient, mean, square []float32, beta1, beta2, epsilon float32) {
	n := whole(len(gradient))
	adam(&adamUpdate{gradient, mean[:n], square[:n], n, beta1, 1 - beta1, beta2, 1 - beta2, epsilon, tiny})
}
