package kernel

import (
	"math/bits"
	"unsafe"

	"golang.org/x/sys/cpu"
)

//go:generate go run -C generate . -out ../avx2_amd64.s -stubs ../avx2_amd64.go -pkg kernel

// useAVX2 can be turned off with GODEBUG=cpu.avx2=off.
var useAVX2 = cpu.X86.HasAVX2 && cpu.X86.HasFMA && cpu.X86.HasBMI1

func first[T any](s []T) *T { return unsafe.SliceData(s) }

func multiply(p *product) {
	const tallest = 6
	switch {
	case !useAVX2:
		multiplyPortable(p)
	case p.rows <= tallest:
		multiplyTiles(p, 0, 1, p.rows)
	default:
		// A short tile waits on its own sums, so share the rows out evenly.
		tiles := (p.rows + tallest - 1) / tallest
		height, taller := p.rows/tiles, p.rows%tiles
		if taller > 0 {
			multiplyTiles(p, 0, taller, height+1)
		}
		multiplyTiles(p, taller*(height+1), tiles-taller, height)
	}
}

// multiplyTiles computes tiles×height rows of the product. It calls each kernel
// by name, because a table of them would move every operand to the heap.
func multiplyTiles(p *product, row, tiles, height int) {
	dst, a, b := &p.dst[row*p.cols], first(p.a[row*p.aRow:]), first(p.b)
	var base *float32
	if len(p.base) > 0 {
		base = &p.base[row*p.baseRow]
	}
	switch wide := p.cols%32 == 0; {
	case height == 6:
		tile6x16(dst, a, b, base, tiles, p.inner, p.cols, p.aRow, p.aStep, p.bRow, p.baseRow, p.relu)
	case height == 5:
		tile5x16(dst, a, b, base, tiles, p.inner, p.cols, p.aRow, p.aStep, p.bRow, p.baseRow, p.relu)
	case height == 4:
		tile4x16(dst, a, b, base, tiles, p.inner, p.cols, p.aRow, p.aStep, p.bRow, p.baseRow, p.relu)
	case height == 3 && wide:
		tile3x32(dst, a, b, base, tiles, p.inner, p.cols, p.aRow, p.aStep, p.bRow, p.baseRow, p.relu)
	case height == 3:
		tile3x16(dst, a, b, base, tiles, p.inner, p.cols, p.aRow, p.aStep, p.bRow, p.baseRow, p.relu)
	case height == 2 && wide:
		tile2x32(dst, a, b, base, tiles, p.inner, p.cols, p.aRow, p.aStep, p.bRow, p.baseRow, p.relu)
	case height == 2:
		tile2x16(dst, a, b, base, tiles, p.inner, p.cols, p.aRow, p.aStep, p.bRow, p.baseRow, p.relu)
	case wide:
		tile1x32(dst, a, b, base, tiles, p.inner, p.cols, p.aRow, p.aStep, p.bRow, p.baseRow, p.relu)
	default:
		tile1x16(dst, a, b, base, tiles, p.inner, p.cols, p.aRow, p.aStep, p.bRow, p.baseRow, p.relu)
	}
}

func affineRow(dst, x, w, base []float32, relu bool) (read int) {
	if !useAVX2 || len(x) == 0 {
		return affineRowPortable(dst, x, w, base, relu)
	}
	const block, word = 512, 64
	width := len(dst)
	for from := 0; from < len(x); from += block {
		n := min(block, len(x)-from)
		var marks [block/word + 1]uint64
		nonzeroAVX2(&marks[0], &x[from], n)
		words, finish := (n+word-1)/word, relu && from+n == len(x)
		for col := 0; col < width; {
			d, a, b, c := &dst[col], &x[from], &w[from*width+col], &base[col]
			switch left := width - col; {
			case left >= 64:
				sparse1x64(d, a, b, c, &marks[0], words, width, finish)
				col += 64
			case left >= 32:
				sparse1x32(d, a, b, c, &marks[0], words, width, finish)
				col += 32
			default:
				sparse1x16(d, a, b, c, &marks[0], words, width, finish)
				col += 16
			}
		}
		for _, mark := range marks[:words] {
			read += bits.OnesCount64(mark)
		}
		base = dst
	}
	return read
}

func addDots(dst, x, w []float32) {
	if !useAVX2 || len(w) < 8 {
		addDotsPortable(dst, x, w)
		return
	}
	addDotsAVX2(first(dst), first(x), first(w), len(dst), len(w))
}

// whole returns how many of n elements the assembly takes, leaving the rest to its twin.
func whole(n int) int {
	if !useAVX2 {
		return 0
	}
	return n - n%Lane
}

func add(dst, src []float32) {
	n := whole(len(dst))
	if n > 0 {
		addAVX2(first(dst), first(src), n)
	}
	addPortable(dst[n:], src[n:])
}

func gate(dst, gradient, output []float32) {
	n := whole(len(dst))
	if n > 0 {
		gateAVX2(first(dst), first(gradient), first(output), n)
	}
	gatePortable(dst[n:], gradient[n:], output[n:])
}

func adam(weights, mean, square, gradient []float32, s *AdamStep) {
	n := whole(len(weights))
	if n > 0 {
		adamAVX2(first(weights), first(mean), first(square), first(gradient), n,
			s.Scale, s.Beta1, 1-s.Beta1, s.Beta2, 1-s.Beta2, s.Rate, s.Epsilon, s.Keep, tiny)
	}
	adamPortable(weights[n:], mean[n:], square[n:], gradient[n:], s)
}

func transpose(dst, x []float32, rows, cols int) {
	if !useAVX2 {
		transposePortable(dst, x, rows, cols)
		return
	}
	for i := 0; i < rows; i += 8 {
		for j := 0; j < cols; j += 8 {
			transposeAVX2(&dst[j*rows+i], &x[i*cols+j], cols, rows)
		}
	}
}

func mix(dst, src []float32, moves []Move, width int) {
	if !useAVX2 || len(moves) == 0 {
		mixPortable(dst, src, moves, width)
		return
	}
	mixAVX2(first(dst), first(src), &moves[0].To, &moves[0].From, &moves[0].Weight, len(moves), width)
}

func unmix(dst, src []float32, moves []Move, width int) {
	if !useAVX2 || len(moves) == 0 {
		unmixPortable(dst, src, moves, width)
		return
	}
	mixAVX2(first(dst), first(src), &moves[0].From, &moves[0].To, &moves[0].Weight, len(moves), width)
}

func pool(dst, x []float32, groups []int32, width int) {
	if !useAVX2 {
		poolPortable(dst, x, groups, width)
		return
	}
	poolAVX2(first(dst), first(x), first(groups), len(groups), width, sumScale)
}

func unpool(dst, x, pooled, gradient []float32, groups []int32, width int) {
	if !useAVX2 {
		unpoolPortable(dst, x, pooled, gradient, groups, width)
		return
	}
	unpoolAVX2(first(dst), first(x), first(pooled), first(gradient), first(groups), len(groups), width, sumScale)
}

func spin(rounds int) int {
	if !useAVX2 {
		return spinPortable(rounds)
	}
	spinAVX2(rounds)
	return rounds * 12 * 8 * 2
}
