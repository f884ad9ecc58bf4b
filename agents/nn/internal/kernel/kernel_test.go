package kernel

import (
	"fmt"
	"hash/crc32"
	"math"
	"slices"
	"testing"
)

// inEachForm runs a test in each form that this processor has.
func inEachForm(t *testing.T, test func(t *testing.T)) {
	defer func(was instructionSet) { active = was }(active)
	for _, active = range offered() {
		t.Run(Instructions(), test)
	}
}

func wantNear(t *testing.T, what any, got, want []uint32) {
	t.Helper()
	for i := range want {
		g, w := math.Float32frombits(got[i]), math.Float32frombits(want[i])
		if !(math.Abs(float64(g-w)) < 5e-5) {
			t.Fatalf("%v, element %d: got %v, want %v", what, i, g, w)
		}
	}
}

func TestAssemblyMatchesItsTwin(t *testing.T) {
	for _, set := range offered()[1:] {
		for seed := range uint64(40) {
			wantNear(t, fmt.Sprint("form ", set, ", seed ", seed), outputs(set, seed), outputs(portable, seed))
		}
	}
}

// The sum was taken from AVX2, so it holds the other forms to the same bits on their own processors.
func TestAllAssemblyGivesTheSameBits(t *testing.T) {
	for _, set := range offered()[1:] {
		var text []byte
		for seed := range uint64(5) {
			text = fmt.Append(text, outputs(set, seed))
		}
		if sum := crc32.ChecksumIEEE(text); sum != 0x4f3a5795 {
			t.Errorf("form %d has the checksum %#x", set, sum)
		}
	}
}

func TestTheFastestFormIsChosen(t *testing.T) {
	if sets := offered(); active != sets[len(sets)-1] {
		t.Errorf("of %v, %d is in use", sets, active)
	}
}

// plainProduct adds to dst the product of two matrices that are given element by element.
func plainProduct(dst []float32, cols, inner int, a, b func(i, j int) float32) []float32 {
	for i := range dst {
		for k := range inner {
			dst[i] += a(i/cols, k) * b(k, i%cols)
		}
	}
	return dst
}

func TestProductsOfAnySize(t *testing.T) {
	inEachForm(t, func(t *testing.T) {
		a := newArena(1)
		var sparse Sparse
		for range 150 {
			rows, in, out := []int{a.IntN(9), a.IntN(90)}[a.IntN(2)], a.IntN(80), Lane*(1+a.IntN(5))
			x, w, y := slices.Clone(a.input(rows*in)), a.input(in*out), a.input(rows*out)
			for i := range x {
				x[i] *= float32(i % in % 3)
			}
			at := func(m []float32, cols int) func(i, j int) float32 {
				return func(i, j int) float32 { return m[i*cols+j] }
			}
			xT := func(i, j int) float32 { return x[j*in+i] }
			check := func(name string, got, want []float32) {
				if !slices.EqualFunc(got, want, func(g, w float32) bool { return math.Abs(float64(g-w)) < 1e-4 }) {
					t.Fatalf("%s on %d×%d×%d: got %v, want %v", name, rows, in, out, got, want)
				}
			}
			sparse.Set(x, rows, in)
			dense, skipping := a.output(rows*out), a.output(rows*out)
			Affine(dense, x, w, y, rows, in, out, false)
			check("Affine", dense, plainProduct(slices.Clone(y), out, in, at(x, in), at(w, out)))
			sparse.Affine(skipping, w, y, out, false)
			if !slices.Equal(skipping, dense) || in >= Lane && sparse.Used() > in*2/3 {
				t.Fatalf("%d×%d×%d: %d columns are used, and give %v", rows, in, out, sparse.Used(), skipping)
			}

			gradient := a.output(in * out)
			Correlate(gradient, x, y, rows, in, out)
			check("Correlate", gradient, plainProduct(make([]float32, in*out), out, rows, xT, at(y, out)))
			copy(gradient, w)
			sparse.AddCorrelation(gradient, y, out)
			check("AddCorrelation", gradient, plainProduct(slices.Clone(w), out, rows, xT, at(y, out)))

			sums, dots := a.output(in), slices.Clone(y[:rows])
			SumRows(sums, x, y[:rows])
			check("SumRows", sums, plainProduct(make([]float32, in), 1, rows, xT, at(y, 1)))
			AddDots(dots, x, w[:in])
			check("AddDots", dots, plainProduct(slices.Clone(y[:rows]), 1, in, at(x, in), at(w, 1)))
		}
	})
}

// A gradient that has died leaves its moments to decay for ever.
func TestAdamLeavesNoDenormals(t *testing.T) {
	inEachForm(t, func(t *testing.T) {
		const leastNormal = 0x1p-126
		mean, square := slices.Repeat([]float32{1, -1}, Lane/2), slices.Repeat([]float32{1}, Lane)
		for step := range 300 {
			gradient := slices.Repeat([]float32{1e-20}, Lane)
			Adam(gradient, mean, square, 0.5, 0.5, 1e-8)
			for _, v := range slices.Concat(gradient, mean, square) {
				if v != 0 && !(math.Abs(float64(v)) >= leastNormal) {
					t.Fatalf("step %d leaves %v", step, v)
				}
			}
		}
	})
}

func TestReLUKeepsNaN(t *testing.T) {
	inEachForm(t, func(t *testing.T) {
		x, w, dst := make([]float32, Lane), make([]float32, Lane*Lane), make([]float32, 2*Lane)
		x[3] = float32(math.NaN())
		Affine(dst, x, w, nil, 1, Lane, Lane, true)
		var sparse Sparse
		sparse.Set(x, 1, Lane)
		sparse.Affine(dst[Lane:], w, nil, Lane, true)
		for i, v := range dst {
			if !math.IsNaN(float64(v)) {
				t.Fatalf("element %d is %v", i, v)
			}
		}
	})
}

func BenchmarkAffine(b *testing.B) {
	for _, size := range [][3]int{{13, 37, 32}, {24, 64, 64}, {32, 200, 128}, {640, 48, 48}} {
		b.Run(fmt.Sprint(size), func(b *testing.B) {
			rows, in, out := size[0], size[1], size[2]
			dst, x, w := make([]float32, rows*out), make([]float32, rows*in), make([]float32, in*out)
			for b.Loop() {
				Affine(dst, x, w, w[:out], rows, in, out, true)
			}
			b.ReportMetric(2*float64(rows*in*out*b.N)/float64(b.Elapsed()), "GFLOP/s")
		})
	}
}
