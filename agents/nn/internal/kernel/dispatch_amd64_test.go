package kernel

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"testing"
)

// An arena hands out random slices with a gap after each, so that comparing two
// arenas shows a stray write as well as a wrong result.
type arena struct {
	*rand.Rand
	slices [][]float32
}

// floats are from -1 to 1, in few enough steps to tie, and a third are zero.
func (a *arena) floats(n int) []float32 {
	values := make([]float32, n+Lane)
	for i := range values {
		if a.IntN(3) > 0 {
			values[i] = float32(a.IntN(41)-20) / 20
		}
	}
	a.slices = append(a.slices, values)
	return values[:n:n]
}

func (a *arena) width() int { return Lane * (1 + a.IntN(8)) }

func (a *arena) moves(to, from int) []Move {
	moves := make([]Move, a.IntN(20))
	for i := range moves {
		moves[i] = Move{a.Int32N(int32(to)), a.Int32N(int32(from)), a.Float32()}
	}
	return moves
}

var kernels = map[string]func(a *arena){
	"Affine": func(a *arena) {
		rows, in, out := a.IntN(27), a.IntN(40), a.width()
		dst := a.floats(rows * out)
		base := [][]float32{nil, a.floats(out), a.floats(rows * out), dst}[a.IntN(4)]
		Affine(dst, a.floats(rows*in), a.floats(in*out), base, rows, in, out, a.IntN(2) == 0)
	},
	"AffineRow": func(a *arena) {
		in, out := []int{a.IntN(70), 505 + a.IntN(15)}[a.IntN(2)], a.width()
		dst := a.floats(out)
		base := [][]float32{a.floats(out), dst}[a.IntN(2)]
		a.floats(1)[0] = float32(AffineRow(dst, a.floats(in), a.floats(in*out), base, a.IntN(2) == 0))
	},
	"Correlate": func(a *arena) {
		rows, in, out := a.IntN(150), a.IntN(20), a.width()
		Correlate(a.floats(in*out), a.floats(rows*in), a.floats(rows*out), rows, in, out)
	},
	"SumRows": func(a *arena) {
		rows, width := a.IntN(20), a.IntN(70)
		SumRows(a.floats(width), a.floats(rows*width), a.floats(rows))
	},
	"AddDots": func(a *arena) {
		rows, width := a.IntN(10), a.IntN(70)
		AddDots(a.floats(rows), a.floats(rows*width), a.floats(width))
	},
	"Add": func(a *arena) {
		n := a.IntN(70)
		Add(a.floats(n), a.floats(n))
	},
	"Gate": func(a *arena) {
		n := a.IntN(70)
		Gate(a.floats(n), a.floats(n), a.floats(n))
	},
	"Transpose": func(a *arena) {
		rows, cols := a.width(), a.width()
		Transpose(a.floats(rows*cols), a.floats(rows*cols), rows, cols)
	},
	"Mix": func(a *arena) {
		width := a.width()
		Mix(a.floats(5*width), a.floats(3*width), a.moves(5, 3), width)
		Unmix(a.floats(3*width), a.floats(5*width), a.moves(5, 3), width)
	},
	"Pool": func(a *arena) {
		groups, width := make([]int32, a.IntN(20)), a.width()
		for i := range groups {
			groups[i] = a.Int32N(3)
		}
		pooled, x := a.floats(6*width), a.floats(len(groups)*width)
		Pool(pooled, x, groups, width)
		Unpool(a.floats(len(x)), x, pooled, a.floats(len(pooled)), groups, width)
	},
	"Adam": func(a *arena) {
		n := a.IntN(70)
		square := a.floats(n)
		for i, v := range square {
			square[i] = v*v + 0.01
		}
		Adam(a.floats(n), a.floats(n), square, a.floats(n), &AdamStep{0.5, 0.9, 0.99, 0.1, 0.01, 0.97})
	},
}

func TestAssemblyMatchesItsTwin(t *testing.T) {
	if !useAVX2 {
		t.Skip("this processor lacks AVX2")
	}
	defer func() { useAVX2 = true }()
	for name, run := range kernels {
		for seed := range uint64(200) {
			var results [2][]float32
			for i, on := range []bool{false, true} {
				a := &arena{Rand: rand.New(rand.NewPCG(seed, 1))}
				useAVX2 = on
				run(a)
				results[i] = slices.Concat(a.slices...)
			}
			for i, want := range results[0] {
				if got := results[1][i]; !(math.Abs(float64(got-want)) < 5e-5) {
					t.Fatalf("%s, seed %d, element %d: %v, and its twin gives %v", name, seed, i, got, want)
				}
			}
		}
	}
}

func BenchmarkAffine(b *testing.B) {
	for _, size := range [][3]int{{20, 35, 32}, {24, 64, 64}, {32, 200, 128}, {640, 32, 32}} {
		b.Run(fmt.Sprint(size), func(b *testing.B) {
			a, rows, in, out := &arena{Rand: rand.New(rand.NewPCG(1, 1))}, size[0], size[1], size[2]
			dst, x, w, bias := a.floats(rows*out), a.floats(rows*in), a.floats(in*out), a.floats(out)
			for b.Loop() {
				Affine(dst, x, w, bias, rows, in, out, true)
			}
			b.ReportMetric(2*float64(rows*in*out*b.N)/float64(b.Elapsed()), "GFLOP/s")
		})
	}
}
