package kernel

import (
	"math/rand/v2"
	"slices"
)

// A trial is a call of a kernel on random numbers, by which its forms are compared.
type trial struct {
	kernel    string
	arguments any
	run       func()
}

func newTrial[A any](name string, kernel func(*A), arguments *A) trial {
	return trial{name, arguments, func() { kernel(arguments) }}
}

// An arena gives trials their memory.
type arena struct {
	*rand.Rand
	// source holds numbers from -1 to 1, in few enough steps to tie. A third are zero.
	source []float32
	// written holds each output with a gap after it, which shows a stray write.
	written [][]float32
	marks   [][]uint16
}

func newArena(seed uint64) *arena {
	a := &arena{Rand: rand.New(rand.NewPCG(seed, 1)), source: make([]float32, 1<<13)}
	for i := range a.source {
		if a.IntN(3) > 0 {
			a.source[i] = float32(a.IntN(41)-20) / 20
		}
	}
	return a
}

func (a *arena) input(n int) []float32 { return a.source[a.IntN(len(a.source)-n):][:n:n] }

func (a *arena) output(n int) []float32 {
	values := slices.Clone(a.input(n + Lane))
	a.written = append(a.written, values)
	return values[:n:n]
}

// list returns count different numbers below a limit.
func (a *arena) list(count, limit int) (list []uint16) {
	for _, i := range a.Perm(limit)[:count] {
		list = append(list, uint16(i))
	}
	return list
}

// trials reach every tile of every form.
func (a *arena) trials() (trials []trial) {
	for rows := 1; rows <= 6; rows++ {
		for _, lanes := range []int{1, 2, 3, 4, 6} {
			trials = append(trials, a.products(rows, 1+a.IntN(8), lanes*Lane)...)
		}
	}
	trials = append(trials, a.products(a.IntN(20), 1+a.IntN(8), Lane*(1+a.IntN(13)))...)
	trials = append(trials, a.products(1+a.IntN(7), 130+a.IntN(64), Lane)...)
	return append(trials, a.others(a.IntN(10), Lane*(1+a.IntN(5)))...)
}

func (a *arena) products(rows, inner, cols int) []trial {
	const slack = 3
	var plain, gathered product
	for _, p := range []*product{&plain, &gathered} {
		dst := a.output(rows * cols)
		base := [][]float32{nil, a.input(cols), a.input(rows * cols), dst}[a.IntN(4)]
		p.setAffine(dst, a.input(rows*inner), a.input(inner*cols), base, rows, inner, cols, a.IntN(2) == 0)
	}
	gathered.marks = make([]uint16, markWords(inner))
	for _, k := range a.list(a.IntN(min(inner, 12)+1), inner) {
		gathered.marks[k/Lane] |= 1 << (k % Lane)
	}
	scattered := product{
		dst: a.output((rows + slack) * cols), a: a.input(inner * (rows + slack)), b: a.input(inner * cols),
		rows: rows, inner: inner, cols: cols, aRow: 1, aStep: rows + slack, bRow: cols, list: a.list(rows, rows+slack),
	}
	return []trial{
		newTrial("multiply", multiply, &plain),
		newTrial("multiplyGathered", multiplyGathered, &gathered),
		newTrial("multiplyScattered", multiplyScattered, &scattered),
	}
}

func (a *arena) others(rows, width int) []trial {
	const groupCount = 3
	rows++
	n, ragged := rows*width, width+a.IntN(Lane)
	moves, groups := make([]Move, rows), make([]int32, rows)
	for i := range rows {
		moves[i], groups[i] = Move{a.Int32N(int32(rows)), a.Int32N(int32(rows)), a.Float32()}, a.Int32N(groupCount)
	}
	marks := make([]uint16, (ragged+Lane-1)/Lane)
	a.marks = append(a.marks, marks)
	w, last := a.input(ragged), make([]float32, Lane)
	rest := (ragged-1)%Lane + 1
	copy(last[Lane-rest:], w[ragged-rest:])
	pools := pooling{
		a.output(n), a.input(n), a.output(2 * groupCount * width), a.output(2 * groupCount * width),
		groups, rows, width, sumScale,
	}
	square := a.output(n)
	for i, v := range square {
		square[i] = float32(v*v) + 0.01
	}
	return []trial{
		newTrial("nonzero", nonzero, &columnScan{a.input(2 * ragged), marks, 2, ragged}),
		newTrial("addDots", addDots, &dots{a.output(rows), a.input(rows * ragged), w, last, rows, ragged}),
		newTrial("mix", mix, &mixing{a.output(n), a.input(n), moves, rows, width}),
		newTrial("unmix", unmix, &mixing{a.output(n), a.input(n), moves, rows, width}),
		newTrial("pool", pool, &pools),
		newTrial("unpool", unpool, &pools),
		newTrial("blend", blend, &blending{a.output(n), a.input(n), n, 0.9, 0.3}),
		newTrial("gate", gate, &gating{a.output(n), a.input(n), a.input(n), n}),
		newTrial("adam", adam, &adamUpdate{a.output(n), a.output(n), square, n, 0.9, 0.1, 0.99, 0.01, 0.01, tiny}),
	}
}
