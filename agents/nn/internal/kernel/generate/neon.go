package main

import "fmt"

// neon writes arm64's Advanced SIMD. Go's assembler lacks most of its arithmetic on
// floats, so those instructions are written as words, each with its name beside it.
type neon struct {
	*listing
	// spare is for an operand that an instruction cannot hold, and located is what locate gives.
	spare, located word
}

// The encodings, on four floats, with 0 for each register.
const (
	fmlaByElement = 0x4f801000
	fmla          = 0x4e20cc00
	fadd          = 0x4e20d400
	fsub          = 0x4ea0d400
	fmul          = 0x6e20dc00
	fdiv          = 0x6e20fc00
	fmax          = 0x4e20f400
	fsqrt         = 0x6ea1f800
	fcmgt         = 0x6ea0e400
	fcmeq         = 0x4e20e400
	and           = 0x4e201c00
	bic           = 0x4e601c00
	orr           = 0x4ea01c00
	// faddp is the form that adds the two lowest floats of one register.
	faddp = 0x7e30d800
)

func newNEON(l *listing) *neon {
	for i := range 16 {
		l.words = append(l.words, word(fmt.Sprint("R", i)))
	}
	l.vectorCount = 32
	l.emit("MOVD", "p+0(FP)", l.word())
	return &neon{l, "R19", "R20"}
}

func (n *neon) floats() int { return 4 }
func (n *neon) finish()     { n.emit("RET") }

func memory(a address) string {
	if a.index != "" {
		return fmt.Sprintf("(%s)(%s<<2)", a.base, a.index)
	}
	return fmt.Sprintf("%s(%s)", a.offset, a.base)
}

func scalar(v vector) string { return fmt.Sprint("F", int(v)) }

func arranged(v vector, as string) string { return fmt.Sprintf("V%d.%s", int(v), as) }

func (n *neon) encode(name string, code uint32, d, a, b vector) {
	n.emit(fmt.Sprintf("WORD $0x%08x // %s", code|uint32(b)<<16|uint32(a)<<5|uint32(d), name),
		fmt.Sprintf("v%d, v%d, v%d", d, a, b))
}

func (n *neon) set(dst word, from operand) {
	if name, ok := from.(field); ok {
		n.emit("MOVD", memory(n.argument(string(name))), dst)
	} else {
		n.emit("MOVD", n.value(from), dst)
	}
}

// value returns an operand as a register or an immediate.
func (n *neon) value(o operand) any {
	switch o := o.(type) {
	case int:
		return fmt.Sprint("$", o)
	case field:
		n.set(n.spare, o)
		return n.spare
	}
	return o
}

func (n *neon) increase(dst word, by operand)     { n.emit("ADD", n.value(by), dst) }
func (n *neon) multiply(dst word, by operand)     { n.emit("MUL", n.value(by), dst) }
func (n *neon) negate(dst word)                   { n.emit("NEG", dst, dst) }
func (n *neon) loadWord(dst word, from address)   { n.emit("MOVD", memory(from), dst) }
func (n *neon) advance(pointer, floats word)      { n.emit("ADD", floats+"<<2", pointer) }
func (n *neon) loadInt32(dst word, from address)  { n.emit("MOVW", memory(from), dst) }
func (n *neon) loadUint16(dst, list, index word)  { n.emit("MOVHU", "("+list+")("+index+"<<1)", dst) }
func (n *neon) storeUint16(to address, from word) { n.emit("MOVH", from, memory(to)) }

func (n *neon) shift(dst word, bits int) {
	if bits < 0 {
		n.emit("LSR", n.value(-bits), dst)
	} else {
		n.emit("LSL", n.value(bits), dst)
	}
}

func (n *neon) jumpIf(a word, r relation, b operand, label string) {
	n.emit("CMP", n.value(b), a)
	n.emit(map[relation]string{less: "BLT", equal: "BEQ", unequal: "BNE"}[r], label)
}

func (n *neon) countUp(count word, label string) {
	n.emit("ADDS", "$1", count)
	n.emit("BNE", label)
}

func (n *neon) lowestBit(dst, bits word) {
	n.emit("RBIT", bits, dst)
	n.emit("CLZ", dst, dst)
}

func (n *neon) nextBit(bits word, label string) {
	n.emit("SUB", "$1", bits, n.spare)
	n.emit("ANDS", n.spare, bits)
	n.emit("BNE", label)
}

func (n *neon) locate(base, index word) address {
	n.emit("ADD", index+"<<2", base, n.located)
	return address{base: n.located}
}

func (n *neon) zero(dst vector) {
	all := arranged(dst, "B16")
	n.emit("VEOR", all, all, all)
}

func (n *neon) load(dst vector, from address)       { n.emit("FMOVQ", memory(from), scalar(dst)) }
func (n *neon) store(to address, from vector)       { n.emit("FMOVQ", scalar(from), memory(to)) }
func (n *neon) loadScalar(dst vector, from address) { n.emit("FMOVS", memory(from), scalar(dst)) }

func (n *neon) broadcast(dst vector, from address) {
	n.loadScalar(dst, from)
	n.emit("VDUP", arranged(dst, "S[0]"), arranged(dst, "S4"))
}

func (n *neon) addScaled(sum, v, by vector) { n.encode("fmla by element", fmlaByElement, sum, v, by) }
func (n *neon) addProduct(sum, a, b vector) { n.encode("fmla", fmla, sum, a, b) }
func (n *neon) sqrt(dst, a vector)          { n.encode("fsqrt", fsqrt, dst, a, 0) }

func (n *neon) apply(dst, a vector, op operation, b vector) {
	instruction := map[operation]struct {
		name string
		code uint32
	}{
		add: {"fadd", fadd}, subtract: {"fsub", fsub}, times: {"fmul", fmul}, divide: {"fdiv", fdiv},
		maximum: {"fmax", fmax}, bitwiseOr: {"orr", orr},
	}[op]
	n.encode(instruction.name, instruction.code, dst, a, b)
}

func (n *neon) keepIf(dst, value, a vector, r relation, b vector) {
	n.choose(dst, value, a, r, b, true)
}
func (n *neon) dropIf(dst, value, a vector, r relation, b vector) {
	n.choose(dst, value, a, r, b, false)
}

func (n *neon) choose(dst, value, a vector, r relation, b vector, keep bool) {
	n.scope(func() {
		mask := n.vector()
		if r == less {
			n.encode("fcmgt", fcmgt, mask, b, a)
		} else {
			n.encode("fcmeq", fcmeq, mask, a, b)
		}
		if keep == (r != unequal) {
			n.encode("and", and, dst, value, mask)
		} else {
			n.encode("bic", bic, dst, value, mask)
		}
	})
}

func (n *neon) nonzeroBits(dst word, v vector) {
	n.scope(func() {
		zero, bits := zeros(n, 1)[0], n.vector()
		n.emit("VMOVQ", "$0x200000001", "$0x800000004", fmt.Sprint("V", int(bits))) // 1, 2, 4 and 8
		n.keepIf(v, bits, v, unequal, zero)
		n.emit("VADDV", arranged(v, "S4"), fmt.Sprint("V", int(v)))
		n.emit("VMOV", arranged(v, "S[0]"), dst)
	})
}

func (n *neon) addSum(to address, v vector) {
	n.scope(func() {
		half, all := n.vector(), arranged(v, "B16")
		n.emit("VEXT", "$8", all, all, arranged(half, "B16"))
		n.apply(v, v, add, half)
		n.encode("faddp", faddp, v, v, 0)
		n.loadScalar(half, to)
		n.emit("FADDS", scalar(half), scalar(v))
		n.emit("FMOVS", scalar(v), memory(to))
	})
}
