package main

import "fmt"

// x86 writes AVX2 with FMA and BMI1 or, if wide is set, AVX-512F.
type x86 struct {
	*listing
	wide bool
}

func newX86(l *listing, wide bool) *x86 {
	l.words = []word{"DI", "AX", "BX", "CX", "DX", "SI", "R8", "R9", "R10", "R11", "R12", "R13", "R14", "R15"}
	l.vectorCount = 16
	if wide {
		l.vectorCount = 32
	}
	l.emit("MOVQ", "p+0(FP)", l.word())
	return &x86{l, wide}
}

func (x *x86) floats() int {
	if x.wide {
		return 16
	}
	return 8
}

func (x *x86) finish() {
	x.emit("VZEROUPPER")
	x.emit("RET")
}

// op writes an instruction, with its operands in Go's order.
func (x *x86) op(mnemonic string, operands ...any) {
	for i, operand := range operands {
		if name, ok := operand.(field); ok {
			operand = x.argument(string(name))
		}
		switch o := operand.(type) {
		case int:
			operands[i] = fmt.Sprint("$", o)
		case vector:
			operands[i] = fmt.Sprint(map[bool]string{false: "Y", true: "Z"}[x.wide], int(o))
		case address:
			text := fmt.Sprintf("%s(%s)", o.offset, o.base)
			if o.index != "" {
				text += fmt.Sprintf("(%s*%d)", o.index, floatBytes)
			}
			operands[i] = text
		}
	}
	x.emit(mnemonic, operands...)
}

func (x *x86) set(dst word, from operand)        { x.op("MOVQ", from, dst) }
func (x *x86) increase(dst word, by operand)     { x.op("ADDQ", by, dst) }
func (x *x86) multiply(dst word, by operand)     { x.op("IMULQ", by, dst) }
func (x *x86) negate(dst word)                   { x.op("NEGQ", dst) }
func (x *x86) lowestBit(dst, bits word)          { x.op("TZCNTQ", bits, dst) }
func (x *x86) loadWord(dst word, from address)   { x.op("MOVQ", from, dst) }
func (x *x86) advance(pointer, floats word)      { x.op("LEAQ", x.locate(pointer, floats), pointer) }
func (x *x86) loadInt32(dst word, from address)  { x.op("MOVLQSX", from, dst) }
func (x *x86) loadUint16(dst, list, index word)  { x.op("MOVWQZX", "("+list+")("+index+"*2)", dst) }
func (x *x86) storeUint16(to address, from word) { x.op("MOVW", from, to) }

func (x *x86) shift(dst word, bits int) {
	if bits < 0 {
		x.op("SHRQ", -bits, dst)
	} else {
		x.op("SHLQ", bits, dst)
	}
}

func (x *x86) jumpIf(a word, r relation, b operand, label string) {
	x.op("CMPQ", a, b)
	x.op(map[relation]string{less: "JLT", equal: "JEQ", unequal: "JNE"}[r], label)
}

func (x *x86) countUp(count word, label string) {
	x.op("ADDQ", 1, count)
	x.op("JNE", label)
}

func (x *x86) nextBit(bits word, label string) {
	x.op("BLSRQ", bits, bits)
	x.op("JNE", label)
}

func (x *x86) locate(base, index word) address     { return address{base: base, index: index} }
func (x *x86) load(dst vector, from address)       { x.op("VMOVUPS", from, dst) }
func (x *x86) store(to address, from vector)       { x.op("VMOVUPS", from, to) }
func (x *x86) broadcast(dst vector, from address)  { x.op("VBROADCASTSS", from, dst) }
func (x *x86) loadScalar(dst vector, from address) { x.broadcast(dst, from) }
func (x *x86) addScaled(sum, v, scalar vector)     { x.addProduct(sum, v, scalar) }
func (x *x86) addProduct(sum, a, b vector)         { x.op("VFMADD231PS", b, a, sum) }
func (x *x86) sqrt(dst, a vector)                  { x.op("VSQRTPS", a, dst) }

func (x *x86) zero(dst vector) {
	if x.wide {
		x.op("VPXORD", dst, dst, dst)
	} else {
		x.op("VXORPS", dst, dst, dst)
	}
}

func (x *x86) apply(dst, a vector, op operation, b vector) {
	mnemonic := map[operation]string{
		add: "VADDPS", subtract: "VSUBPS", times: "VMULPS", divide: "VDIVPS", maximum: "VMAXPS", bitwiseOr: "VORPS",
	}[op]
	if op == bitwiseOr && x.wide {
		mnemonic = "VPORD"
	}
	x.op(mnemonic, b, a, dst)
}

// predicates are those of VCMPPS. Adding negation gives the opposite, which holds for a NaN.
var predicates = map[relation]int{equal: 0, less: 1, unequal: negation}

const negation = 4

func (x *x86) keepIf(dst, value, a vector, r relation, b vector) {
	x.keep(dst, value, a, predicates[r], b)
}

func (x *x86) dropIf(dst, value, a vector, r relation, b vector) {
	x.keep(dst, value, a, predicates[r]^negation, b)
}

func (x *x86) keep(dst, value, a vector, predicate int, b vector) {
	if x.wide {
		x.op("VCMPPS", predicate, b, a, "K1")
		x.op("VMOVAPS.Z", value, "K1", dst)
		return
	}
	x.scope(func() {
		mask := x.vector()
		x.op("VCMPPS", predicate, b, a, mask)
		x.op("VANDPS", mask, value, dst)
	})
}

func (x *x86) nonzeroBits(dst word, v vector) {
	x.scope(func() {
		zero := zeros(x, 1)[0]
		if x.wide {
			x.op("VCMPPS", predicates[unequal], zero, v, "K1")
			x.op("KMOVW", "K1", dst)
		} else {
			x.op("VCMPPS", predicates[unequal], zero, v, v)
			x.op("VMOVMSKPS", v, dst)
		}
	})
}

// addSum needs v to be among the first fifteen registers, as narrow instructions reach no others in AVX-512F.
func (x *x86) addSum(to address, v vector) {
	x.scope(func() {
		name := func(size string, v vector) string { return fmt.Sprint(size, int(v)) }
		half := x.vector()
		if x.wide {
			x.op("VEXTRACTF64X4", 1, v, name("Y", half))
			x.op("VADDPS", name("Y", half), name("Y", v), name("Y", v))
		}
		sum, rest := name("X", v), name("X", half)
		x.op("VEXTRACTF128", 1, name("Y", v), rest)
		x.op("VADDPS", rest, sum, sum)
		x.op("VMOVHLPS", sum, sum, rest)
		x.op("VADDPS", rest, sum, sum)
		x.op("VMOVSHDUP", sum, rest)
		x.op("VADDSS", rest, sum, sum)
		x.op("VADDSS", to, sum, sum)
		x.op("VMOVSS", sum, to)
	})
}
