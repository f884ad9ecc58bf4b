package main

import (
	"fmt"
	"slices"

	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	. "github.com/mmcloughlin/avo/reg"
)

// tile writes a matrix product that keeps rows×vectors of its result in
// registers. Twelve of them hide the latency of two FMA units.
func tile(rows, vectors int) {
	name := fmt.Sprintf("tile%dx%d", rows, 8*vectors)
	signature := "(dst, a, b, base *float32, tiles, inner, cols, aRow, aStep, bRow, baseRow int, relu bool)"
	function(name, signature, fmt.Sprintf("computes tiles×%d rows of a product.", rows), func() {
		cols, aRow, aStep, bRow := loadBytes("cols"), loadBytes("aRow"), loadBytes("aStep"), loadBytes("bRow")
		dst, base, baseRow := load("dst"), load("base"), loadBytes("baseRow")
		repeat("rows", address("tiles"), func() {
			across("columns", cols, vectors*vector, func(column Register) {
				sums := startSums(rows, vectors, base, column, baseRow)
				a, a3, b := load("a"), GP64(), load("b")
				ADDQ(column, b)
				if rows > 3 {
					LEAQ(Mem{Base: a, Index: aRow, Scale: 2}, a3)
					ADDQ(aRow, a3)
				}
				repeat("inner", load("inner"), func() {
					outerProduct(sums, func(i int) Mem { return nthRow([]Register{a, a3}[i/3], aRow, i%3) }, Mem{Base: b})
					ADDQ(aStep, a)
					if rows > 3 {
						ADDQ(aStep, a3)
					}
					ADDQ(bRow, b)
				})
				storeSums(sums, dst, column, cols)
			})
			for _, move := range []struct{ pointer, stride Op }{{address("a"), aRow}, {dst, cols}, {base, baseRow}} {
				step := GP64()
				IMUL3Q(U32(rows), move.stride, step)
				ADDQ(step, move.pointer)
			}
		})
	})
}

func nthRow(first, stride Register, n int) Mem {
	if n == 0 {
		return Mem{Base: first}
	}
	return Mem{Base: first, Index: stride, Scale: uint8(n)}
}

// startSums loads a tile from a column of base, or zeros if base is nil.
func startSums(rows, vectors int, base, column, stride Register) [][]VecVirtual {
	sums := make([][]VecVirtual, rows)
	for i := range sums {
		for range vectors {
			sums[i] = append(sums[i], zero())
		}
	}
	TESTQ(base, base)
	JZ(LabelRef("started"))
	from := GP64()
	LEAQ(at(base, column), from)
	for i, row := range sums {
		if i > 0 {
			ADDQ(stride, from)
		}
		for j, sum := range row {
			VMOVUPS(Mem{Base: from, Disp: j * vector}, sum)
		}
	}
	Label("started")
	return sums
}

// outerProduct adds a column of a times a row of b. It holds the shorter of the
// two in registers, and streams the other.
func outerProduct(sums [][]VecVirtual, a func(row int) Mem, b Mem) {
	var held []VecVirtual
	if len(sums) < len(sums[0]) {
		for i := range sums {
			held = append(held, broadcast(a(i)))
		}
		for j := range sums[0] {
			y := fetch(b.Offset(j * vector))
			for i, x := range held {
				VFMADD231PS(x, y, sums[i][j])
			}
		}
		return
	}
	for j := range sums[0] {
		held = append(held, fetch(b.Offset(j*vector)))
	}
	for i := range sums {
		x := broadcast(a(i))
		for j, y := range held {
			VFMADD231PS(x, y, sums[i][j])
		}
	}
}

// storeSums writes a tile to a column of dst, through ReLU if the parameter relu is set.
func storeSums(sums [][]VecVirtual, dst, column, stride Register) {
	CMPB(address("relu"), U8(0))
	JE(LabelRef("store"))
	floor := zero()
	for _, sum := range slices.Concat(sums...) {
		VMAXPS(sum, floor, sum) // in this order, a NaN survives
	}
	Label("store")
	to := GP64()
	LEAQ(at(dst, column), to)
	for i, row := range sums {
		if i > 0 {
			ADDQ(stride, to)
		}
		for j, sum := range row {
			VMOVUPS(sum, Mem{Base: to, Disp: j * vector})
		}
	}
}

func nonzero() {
	function("nonzeroAVX2", "(bits *uint64, x *float32, n int)", "sets a bit for each of x that is not zero, and may clear the next eight.", func() {
		bits, x, n, none := load("bits"), load("x"), load("n"), zero()
		record := func(values VecVirtual) {
			const notEqual = 4
			mask := GP32()
			VCMPPS(U8(notEqual), values, none, values)
			VMOVMSKPS(values, mask)
			MOVB(mask.As8(), Mem{Base: bits})
		}
		mask, tail := tailMask(n), YMM()
		SHRQ(U8(3), n)
		repeat("vectors", n, func() {
			record(fetch(Mem{Base: x}))
			ADDQ(U8(vector), x)
			INCQ(bits)
		})
		VMASKMOVPS(Mem{Base: x}, mask, tail)
		record(tail)
	})
}

func sparseRow(vectors int) {
	name := fmt.Sprintf("sparse1x%d", 8*vectors)
	signature := "(dst, x, w, base *float32, bits *uint64, words, wRow int, relu bool)"
	function(name, signature, "computes the first columns of base + x·w, from the elements of x that bits marks.", func() {
		x, w, wRow, bits, column := load("x"), load("w"), loadBytes("wRow"), load("bits"), GP64()
		XORQ(column, column)
		sums := startSums(1, vectors, load("base"), column, nil)
		repeat("words", load("words"), func() {
			word, k, row := GP64(), GP64(), GP64()
			MOVQ(Mem{Base: bits}, word)
			TESTQ(word, word)
			JZ(LabelRef("next"))
			Label("bit")
			TZCNTQ(word, k)
			value := broadcast(Mem{Base: x, Index: k, Scale: 4})
			IMULQ(wRow, k)
			LEAQ(at(w, k), row)
			for j, sum := range sums[0] {
				VFMADD231PS(Mem{Base: row, Disp: j * vector}, value, sum)
			}
			BLSRQ(word, word)
			JNZ(LabelRef("bit"))
			Label("next")
			ADDQ(U8(8), bits)
			ADDQ(U32(64*4), x)
			IMUL3Q(U32(64), wRow, k)
			ADDQ(k, w)
		})
		storeSums(sums, load("dst"), column, nil)
	})
}

func addDots() {
	function("addDotsAVX2", "(dst, x, w *float32, rows, width int)", "is AddDots for a width of 8 or more.", func() {
		dst, x, w, width := load("dst"), load("x"), load("w"), load("width")
		mask, whole, wTail := tailMask(width), clone(width), YMM()
		ANDQ(I8(-8), whole)
		SHLQ(U8(2), whole)
		VMASKMOVPS(at(w, whole), mask, wTail)
		repeat("rows", load("rows"), func() {
			sum, half := YMM(), XMM()
			VMASKMOVPS(at(x, whole), mask, sum)
			VMULPS(wTail, sum, sum)
			across("vectors", whole, vector, func(offset Register) {
				VFMADD231PS(at(x, offset), fetch(at(w, offset)), sum)
			})
			VEXTRACTF128(U8(1), sum, half)
			VADDPS(half, sum.AsX(), sum.AsX())
			VMOVHLPS(sum.AsX(), sum.AsX(), half)
			VADDPS(half, sum.AsX(), sum.AsX())
			VMOVSHDUP(sum.AsX(), half)
			VADDSS(half, sum.AsX(), half)
			VADDSS(Mem{Base: dst}, half, half)
			VMOVSS(half, Mem{Base: dst})
			ADDQ(U8(4), dst)
			LEAQ(Mem{Base: x, Index: width, Scale: 4}, x)
		})
	})
}

func spin() {
	function("spinAVX2", "(rounds int)", "runs twelve independent FMAs of eight floats in each round.", func() {
		var sums [12]VecVirtual
		for i := range sums {
			sums[i] = zero()
		}
		factor := zero()
		repeat("rounds", load("rounds"), func() {
			for _, sum := range sums {
				VFMADD231PS(factor, factor, sum)
			}
		})
	})
}
