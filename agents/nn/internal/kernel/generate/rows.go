package main

import (
	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	. "github.com/mmcloughlin/avo/reg"
)

// lanes runs body for each vector in a row of width bytes, two to a round.
func lanes(width Register, body func(in func(row Register) Mem)) {
	across("lanes", width, 2*vector, func(offset Register) {
		for half := range 2 {
			body(func(row Register) Mem { return at(row, offset).Offset(half * vector) })
		}
	})
}

// rowOf returns the address of the row whose 32-bit number lies at number.
func rowOf(matrix, stride Register, number Mem) Register {
	row := GP64()
	MOVLQSX(number, row)
	IMULQ(stride, row)
	ADDQ(matrix, row)
	return row
}

func mix() {
	signature := "(dst, src *float32, to, from *int32, weight *float32, moves, width int)"
	function("mixAVX2", signature, "is Mix, given the fields of the first move.", func() {
		const moveSize = 12
		dst, src, width := load("dst"), load("src"), loadBytes("width")
		to, from, weight, move := load("to"), load("from"), load("weight"), GP64()
		XORQ(move, move)
		repeat("moves", load("moves"), func() {
			into, out := rowOf(dst, width, at(to, move)), rowOf(src, width, at(from, move))
			scale := broadcast(at(weight, move))
			lanes(width, func(in func(Register) Mem) {
				sum := fetch(in(into))
				VFMADD231PS(in(out), scale, sum)
				VMOVUPS(sum, in(into))
			})
			ADDQ(U8(moveSize), move)
		})
	})
}

// groupRows returns the rows of the sum and of the maximum of a group.
func groupRows(pooled, width, group Register) (sum, top Register) {
	both := GP64()
	LEAQ(at(width, width), both)
	sum, top = rowOf(pooled, both, Mem{Base: group}), GP64()
	LEAQ(at(sum, width), top)
	return sum, top
}

func pool() {
	function("poolAVX2", "(dst, x *float32, groups *int32, rows, width int, scale float32)", "is Pool.", func() {
		dst, x, group, width, scale := load("dst"), load("x"), load("groups"), loadBytes("width"), broadcast(address("scale"))
		repeat("rows", load("rows"), func() {
			sum, top := groupRows(dst, width, group)
			lanes(width, func(in func(Register) Mem) {
				value, total := fetch(in(x)), fetch(in(sum))
				VFMADD231PS(value, scale, total)
				VMOVUPS(total, in(sum))
				VMAXPS(in(top), value, value)
				VMOVUPS(value, in(top))
			})
			ADDQ(width, x)
			ADDQ(U8(4), group)
		})
	})
}

func unpool() {
	signature := "(dst, x, pooled, gradient *float32, groups *int32, rows, width int, scale float32)"
	function("unpoolAVX2", signature, "is Unpool.", func() {
		const equal = 0
		dst, x, pooled, gradient := load("dst"), load("x"), load("pooled"), load("gradient")
		group, width, scale := load("groups"), loadBytes("width"), broadcast(address("scale"))
		repeat("rows", load("rows"), func() {
			_, top := groupRows(pooled, width, group)
			sumSlope, topSlope := groupRows(gradient, width, group)
			lanes(width, func(in func(Register) Mem) {
				wins, offered, taken := fetch(in(x)), fetch(in(topSlope)), YMM()
				VCMPPS(U8(equal), in(top), wins, wins)
				VANDPS(offered, wins, taken)
				VANDNPS(offered, wins, offered)
				VMOVUPS(offered, in(topSlope))
				VFMADD231PS(in(sumSlope), scale, taken)
				VMOVUPS(taken, in(dst))
			})
			ADDQ(width, x)
			ADDQ(width, dst)
			ADDQ(U8(4), group)
		})
	})
}

func transpose() {
	function("transposeAVX2", "(dst, x *float32, xRow, dstRow int)", "transposes one block of 8×8.", func() {
		dst, x, xRow, dstRow := load("dst"), load("x"), loadBytes("xRow"), loadBytes("dstRow")
		var rows, pairs, quads [8]VecVirtual
		for i := range rows {
			rows[i], pairs[i], quads[i] = fetch(Mem{Base: x}), YMM(), YMM()
			ADDQ(xRow, x)
		}
		for i := 0; i < 8; i += 2 {
			VUNPCKLPS(rows[i+1], rows[i], pairs[i])
			VUNPCKHPS(rows[i+1], rows[i], pairs[i+1])
		}
		for i := 0; i < 8; i += 4 {
			for j := range 2 {
				VUNPCKLPD(pairs[i+j+2], pairs[i+j], quads[i+2*j])
				VUNPCKHPD(pairs[i+j+2], pairs[i+j], quads[i+2*j+1])
			}
		}
		for _, halves := range []U8{0x20, 0x31} {
			for i := range 4 {
				column := YMM()
				VPERM2F128(halves, quads[i+4], quads[i], column)
				VMOVUPS(column, Mem{Base: dst})
				ADDQ(dstRow, dst)
			}
		}
	})
}
