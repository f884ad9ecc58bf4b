// Generate writes the kernels' AVX2 assembly. It is a module of its own, so that
// avo stays out of Sandtable's. Run it with go generate in the folder above.
package main

import (
	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	. "github.com/mmcloughlin/avo/reg"
)

// vector is the size of a register in bytes: eight floats.
const vector = 32

// tailMasks is eight set floats and eight clear ones.
var tailMasks Mem

func main() {
	tailMasks = GLOBL("tailMasks", RODATA|NOPTR)
	for i := range 4 {
		DATA(8*i, U64(1<<64-1))
	}
	for i := range 4 {
		DATA(vector+8*i, U64(0))
	}
	for rows := 1; rows <= 6; rows++ {
		tile(rows, 2)
	}
	for rows := 1; rows <= 3; rows++ {
		tile(rows, 4)
	}
	nonzero()
	for _, vectors := range []int{2, 4, 8} {
		sparseRow(vectors)
	}
	addDots()
	spin()
	mix()
	pool()
	unpool()
	transpose()
	add()
	gate()
	adam()
	Generate()
}

// function writes a function that keeps none of its pointers.
func function(name, signature, doc string, body func()) {
	TEXT(name, NOSPLIT, "func"+signature)
	Pragma("noescape")
	Doc(name + " " + doc)
	body()
	VZEROUPPER()
	RET()
}

func load(name string) Register { return Load(Param(name), GP64()) }

// loadBytes loads a count of floats as a count of bytes.
func loadBytes(name string) Register {
	r := load(name)
	SHLQ(U8(2), r)
	return r
}

// address is where a parameter lies, for those that need no register.
func address(name string) Mem {
	basic, err := Param(name).Resolve()
	if err != nil {
		panic(err)
	}
	return basic.Addr
}

func broadcast(from Op) VecVirtual {
	y := YMM()
	VBROADCASTSS(from, y)
	return y
}

func fetch(from Mem) VecVirtual {
	y := YMM()
	VMOVUPS(from, y)
	return y
}

func zero() VecVirtual {
	y := YMM()
	VXORPS(y, y, y)
	return y
}

func clone(r Register) Register {
	c := GP64()
	MOVQ(r, c)
	return c
}

func at(base, offset Register) Mem { return Mem{Base: base, Index: offset, Scale: 1} }

// tailMask returns a mask of the floats of count that do not fill a vector.
func tailMask(count Register) VecVirtual {
	table, left := GP64(), clone(count)
	LEAQ(tailMasks, table)
	ANDQ(U8(7), left)
	NEGQ(left)
	return fetch(Mem{Base: table, Index: left, Scale: 4, Disp: vector})
}

// repeat runs body count times, which may be none, and uses count up.
func repeat(label string, count Op, body func()) {
	CMPQ(count, U8(0))
	JE(LabelRef(label + "_done"))
	Label(label)
	body()
	DECQ(count)
	JNZ(LabelRef(label))
	Label(label + "_done")
}

// across runs body for each offset below limit, in steps, and once at least.
func across(label string, limit Register, step int, body func(offset Register)) {
	offset := GP64()
	XORQ(offset, offset)
	Label(label)
	body(offset)
	ADDQ(U32(step), offset)
	CMPQ(offset, limit)
	JLT(LabelRef(label))
}
