// Package kernel is the arithmetic of the network: products, pooling and the
// optimiser's step over float32 matrices stored row by row.
//
// Each kernel has a form in AVX2 and FMA, used where the processor has them, and
// a portable twin. The two round differently; each always gives the same bits
// for the same input. The functions here check their slices' lengths, but trust
// the row numbers in a [Move] and in a list of groups.
package kernel

// Lane is the number that every width must be a multiple of, unless a function
// says otherwise.
const Lane = 16

// A product describes dst = base + a·b. Strides are in elements.
type product struct {
	dst, a, b, base   []float32
	rows, inner, cols int
	aRow, aStep       int // from one row of a to the next, and along a row
	bRow              int
	baseRow           int // 0 repeats one row
	relu              bool
}

// Affine sets dst (rows×out) to base + x·w, or its ReLU, where x is rows×in, w is
// in×out and in is any number. Base is nil, one row to repeat, or a matrix like
// dst, which may be dst itself.
func Affine(dst, x, w, base []float32, rows, in, out int, relu bool) {
	var p product
	p.dst, p.a, p.b, p.base = dst[:rows*out], x[:rows*in], w[:in*out], base
	p.rows, p.inner, p.cols = rows, in, out
	p.aRow, p.aStep, p.bRow, p.relu = in, 1, out, relu
	if len(base) != 0 && len(base) != out {
		p.base, p.baseRow = base[:rows*out], out
	}
	if rows > 0 {
		multiply(&p)
	}
}

// AffineRow is [Affine] for the single row x. Such a product is bound by reading
// w, so it skips the rows of w that meet a zero; it returns how many it read.
func AffineRow(dst, x, w, base []float32, relu bool) int {
	return affineRow(dst, x, w[:len(x)*len(dst)], base[:len(dst)], relu)
}

// Correlate sets dst (in×out) to xᵀ·y, where x is rows×in, y is rows×out and in
// is any number. That is the gradient of the weights of [Affine].
func Correlate(dst, x, y []float32, rows, in, out int) {
	// Each block of rows is read many times, so it must fit the first-level cache.
	const block = 64
	p := product{dst: dst[:in*out], rows: in, cols: out, aRow: 1, aStep: in, bRow: out}
	if rows == 0 || in == 0 {
		clear(p.dst)
		return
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
	p.cols = width - width%Lane
	multiply(&p)
	if p.cols < width { // the last lane overlaps the one before
		p.dst, p.b, p.cols = dst[width-Lane:], p.b[width-Lane:], Lane
		multiply(&p)
	}
}

// AddDots adds to each element of dst the dot product of w, of any width, and that row of x.
func AddDots(dst, x, w []float32) {
	addDots(dst, x[:len(dst)*len(w)], w)
}

// Add adds src, of any length, to dst.
func Add(dst, src []float32) {
	add(dst[:len(src)], src)
}

// Gate sets dst to gradient where output is positive and to zero elsewhere,
// which is the gradient of a ReLU.
func Gate(dst, gradient, output []float32) {
	gate(dst, gradient[:len(dst)], output[:len(dst)])
}

// Transpose sets dst to the transpose of x, which is rows×cols, both in whole lanes.
func Transpose(dst, x []float32, rows, cols int) {
	transpose(dst[:rows*cols], x[:rows*cols], rows, cols)
}

// A Move is one element of a sparse matrix: it adds a row, times Weight, to another.
type Move struct {
	To, From int32
	Weight   float32
}

// Mix carries out moves from the rows of src to those of dst.
func Mix(dst, src []float32, moves []Move, width int) {
	mix(dst, src, moves, width)
}

// Unmix carries out moves backwards, To to From, which is the gradient of [Mix].
func Unmix(dst, src []float32, moves []Move, width int) {
	unmix(dst, src, moves, width)
}

// sumScale keeps the sum of a group's rows near the size of their maximum.
const sumScale = 0.125

// Pool gathers each row of x into its group. A group has two rows of dst: the
// sum times sumScale, and the maximum. Both go on from what dst holds.
func Pool(dst, x []float32, groups []int32, width int) {
	pool(dst, x[:len(groups)*width], groups, width)
}

// Unpool sets dst to the gradient of the x that [Pool] made pooled from. Of rows
// that tie for a maximum the first takes its gradient, which Unpool then clears.
func Unpool(dst, x, pooled, gradient []float32, groups []int32, width int) {
	n := len(groups) * width
	unpool(dst[:n], x[:n], pooled, gradient[:len(pooled)], groups, width)
}

// An AdamStep holds the coefficients of one step of [Adam].
type AdamStep struct {
	Scale        float32 // multiplies the gradient first
	Beta1, Beta2 float32
	Rate         float32 // with the correction of both moments' bias
	Epsilon      float32
	Keep         float32 // the share of each weight that decay leaves
}

// tiny is the size under which Adam rounds to zero. Its square is still a normal
// number; denormal ones are many times slower on some processors.
const tiny = 1e-15

// Adam updates weights, of any length, and the two moments of their gradient.
func Adam(weights, mean, square, gradient []float32, step *AdamStep) {
	n := len(weights)
	adam(weights, mean[:n], square[:n], gradient[:n], step)
}
