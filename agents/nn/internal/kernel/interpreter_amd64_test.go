package kernel

import (
	"encoding/binary"
	"fmt"
	"math"
	"math/bits"
	"os"
	"reflect"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"
	"unsafe"
)

// AVX-512 is tested without its processor by interpreting the committed assembly.
// The interpreter is itself tested by giving the bits of the processor on the AVX2 file.
func TestInterpretedAssembly(t *testing.T) {
	for suffix, file := range map[string]string{"AVX2": "avx2_amd64.s", "AVX512": "avx512_amd64.s"} {
		functions := parseAssembly(t, file)
		for seed := range uint64(6) {
			a := newArena(seed)
			for _, trial := range a.trials() {
				newInterpreter(trial.arguments).run(functions[trial.kernel+suffix])
			}
			wantNear(t, file, a.bits(), outputs(portable, seed))
			if active != portable && !slices.Equal(a.bits(), outputs(avx2, seed)) {
				t.Errorf("%s, seed %d: the bits are not the processor's", file, seed)
			}
		}
		newInterpreter(&spinning{1}).run(functions["spin"+suffix])
		for name, f := range functions {
			for _, in := range f.code {
				if !in.reached && strings.HasPrefix(in.mnemonic, "VFMADD") {
					t.Fatalf("no trial reaches %s %v in %s", in.mnemonic, in.operands, name)
				}
			}
		}
	}
}

type function struct {
	code   []instruction
	labels map[string]int
}

type instruction struct {
	mnemonic string
	operands []operand
	reached  bool
}

// An operand has a base if it is an address, and is otherwise a register, a number or a label.
type operand struct {
	text, base, index string
	scale             int64
}

var addressPattern = regexp.MustCompile(`^(.*?)\((\w+)\)(?:\((\w+)\*(\d)\))?$`)

func parseAssembly(t *testing.T, file string) map[string]*function {
	text, err := os.ReadFile(file)
	if err != nil {
		t.Fatal(err)
	}
	functions := map[string]*function{}
	var f *function
	for line := range strings.Lines(string(text)) {
		mnemonic, rest, _ := strings.Cut(strings.TrimSpace(line), " ")
		switch {
		case mnemonic == "TEXT":
			name, _, _ := strings.Cut(strings.TrimPrefix(rest, "·"), "(")
			f = &function{labels: map[string]int{}}
			functions[name] = f
		case strings.HasSuffix(mnemonic, ":"):
			f.labels[strings.TrimSuffix(mnemonic, ":")] = len(f.code)
		case line[0] == '\t':
			in := instruction{mnemonic: mnemonic}
			for text := range strings.SplitSeq(rest, ", ") {
				o := operand{text: text}
				if m := addressPattern.FindStringSubmatch(text); m != nil {
					o = operand{m[1], m[2], m[3], number(m[4])}
				}
				in.operands = append(in.operands, o)
			}
			f.code = append(f.code, in)
		}
	}
	return functions
}

func number(text string) int64 {
	n, _ := strconv.ParseInt(text, 10, 64)
	return n
}

// An interpreter runs one call. An address is the number of a segment in its upper
// half, and an offset into that in its lower, so any access outside a slice panics.
type interpreter struct {
	segments [][]byte
	offsets  map[string]int64
	words    map[string]int64
	vectors  [32][16]float32
	// compared is the difference that the last comparison found, or the last sum.
	compared int64
}

func newInterpreter(arguments any) *interpreter {
	value := reflect.ValueOf(arguments).Elem()
	fields := slices.Clone(unsafe.Slice((*byte)(value.Addr().UnsafePointer()), value.Type().Size()))
	x := &interpreter{segments: [][]byte{nil, fields}, offsets: map[string]int64{}, words: map[string]int64{}}
	for _, t := range []reflect.Type{value.Type(), reflect.TypeFor[Move]()} {
		for field := range t.Fields() {
			x.offsets[t.Name()+"_"+field.Name] = int64(field.Offset)
		}
	}
	for field, slice := range value.Fields() {
		if slice.Kind() == reflect.Slice && !slice.IsNil() {
			binary.LittleEndian.PutUint64(fields[field.Offset:], uint64(len(x.segments))<<32)
			size := slice.Len() * int(field.Type.Elem().Size())
			x.segments = append(x.segments, unsafe.Slice((*byte)(slice.UnsafePointer()), size))
		}
	}
	// A register that is read before it is written shows.
	for i := range x.vectors {
		x.vectors[i] = [16]float32(slices.Repeat([]float32{float32(math.NaN())}, 16))
	}
	return x
}

func (x *interpreter) address(o operand) int64 {
	return x.words[o.base] + x.words[o.index]*o.scale + x.offsets[o.text] + number(o.text)
}

func (x *interpreter) memory(o operand, size int) []byte {
	at := x.address(o)
	return x.segments[at>>32][uint32(at):][:size]
}

func (x *interpreter) word(o operand) int64 {
	switch {
	case o.base == "FP":
		return 1 << 32
	case o.base != "":
		return int64(binary.LittleEndian.Uint64(x.memory(o, 8)))
	case o.text[0] == '$':
		return number(o.text[1:])
	}
	return x.words[o.text]
}

func width(register operand) int { return map[byte]int{'X': 4, 'Y': 8, 'Z': 16}[register.text[0]] }

// floats returns the first n of a register or of memory, in place.
func (x *interpreter) floats(o operand, n int) []float32 {
	if o.base != "" {
		return unsafe.Slice((*float32)(unsafe.Pointer(&x.memory(o, 4*n)[0])), n)
	}
	if o.text[0] != 'Z' && number(o.text[1:]) > 15 {
		panic(o.text + " needs more than AVX-512F")
	}
	return x.vectors[number(o.text[1:])][:n]
}

// set writes a register element by element, and clears the rest of it.
func (x *interpreter) set(dst operand, element func(i int) float32) {
	var result [16]float32
	for i := range width(dst) {
		result[i] = element(i)
	}
	copy(x.floats(dst, 16), result[:])
}

func (x *interpreter) run(f *function) {
	for at := 0; ; at++ {
		in := &f.code[at]
		in.reached = true
		taken, isJump := map[string]bool{
			"JMP": true, "JLT": x.compared < 0, "JEQ": x.compared == 0, "JNE": x.compared != 0,
		}[in.mnemonic]
		switch {
		case in.mnemonic == "RET":
			return
		case taken:
			at = f.labels[in.operands[0].text] - 1
		case isJump || in.mnemonic == "VZEROUPPER":
		case in.mnemonic[0] == 'V':
			x.vectorStep(in.mnemonic, in.operands)
		default:
			x.scalarStep(in.mnemonic, in.operands[0], in.operands[len(in.operands)-1])
		}
	}
}

func (x *interpreter) scalarStep(mnemonic string, from, to operand) {
	switch mnemonic {
	case "MOVQ", "KMOVW":
		x.words[to.text] = x.word(from)
	case "LEAQ":
		x.words[to.text] = x.address(from)
	case "ADDQ":
		x.words[to.text] += x.word(from)
		x.compared = x.words[to.text]
	case "BLSRQ":
		x.words[to.text] = x.word(from) & (x.word(from) - 1)
		x.compared = x.words[to.text]
	case "TZCNTQ":
		x.words[to.text] = int64(bits.TrailingZeros64(uint64(x.word(from))))
	case "NEGQ":
		x.words[to.text] = -x.word(from)
	case "IMULQ":
		x.words[to.text] *= x.word(from)
	case "SHLQ":
		x.words[to.text] <<= x.word(from)
	case "SHRQ":
		x.words[to.text] >>= x.word(from)
	case "CMPQ":
		x.compared = x.word(from) - x.word(to)
	case "MOVLQSX":
		x.words[to.text] = int64(int32(binary.LittleEndian.Uint32(x.memory(from, 4))))
	case "MOVWQZX":
		x.words[to.text] = int64(binary.LittleEndian.Uint16(x.memory(from, 2)))
	case "MOVW":
		binary.LittleEndian.PutUint16(x.memory(to, 2), uint16(x.word(from)))
	default:
		panic("no such instruction: " + mnemonic)
	}
}

func bitwise(op func(a, b uint32) uint32) func(a, b float32) float32 {
	return func(a, b float32) float32 { return math.Float32frombits(op(math.Float32bits(a), math.Float32bits(b))) }
}

var (
	xor = bitwise(func(a, b uint32) uint32 { return a ^ b })
	or  = bitwise(func(a, b uint32) uint32 { return a | b })
	// Go writes the operands of these as b, a, destination.
	elementwise = map[string]func(a, b float32) float32{
		"VADDPS": func(a, b float32) float32 { return a + b },
		"VSUBPS": func(a, b float32) float32 { return a - b },
		"VMULPS": func(a, b float32) float32 { return a * b },
		"VDIVPS": func(a, b float32) float32 { return a / b },
		"VMAXPS": func(a, b float32) float32 { return map[bool]float32{true: a, false: b}[a > b] },
		"VANDPS": bitwise(func(a, b uint32) uint32 { return a & b }),
		"VXORPS": xor, "VPXORD": xor, "VORPS": or, "VPORD": or,
	}
)

func (x *interpreter) vectorStep(mnemonic string, o []operand) {
	dst := o[len(o)-1]
	get := func(operand, i int) float32 { return x.floats(o[operand], i+1)[i] }
	if op := elementwise[mnemonic]; op != nil {
		x.set(dst, func(i int) float32 { return op(get(1, i), get(0, i)) })
		return
	}
	switch mnemonic {
	case "VMOVUPS":
		if dst.base != "" {
			copy(x.floats(dst, width(o[0])), x.floats(o[0], 16))
		} else {
			x.set(dst, func(i int) float32 { return get(0, i) })
		}
	case "VMOVSS":
		x.floats(dst, 1)[0] = get(0, 0)
	case "VBROADCASTSS":
		x.set(dst, func(int) float32 { return get(0, 0) })
	case "VFMADD231PS":
		x.set(dst, func(i int) float32 { return float32(float64(get(0, i))*float64(get(1, i)) + float64(get(2, i))) })
	case "VSQRTPS":
		x.set(dst, func(i int) float32 { return float32(math.Sqrt(float64(get(0, i)))) })
	case "VADDSS":
		x.set(dst, func(i int) float32 { return get(1, i) + get(0, 0)*float32(1-min(i, 1)) })
	case "VEXTRACTF64X4", "VEXTRACTF128":
		x.set(dst, func(i int) float32 { return get(1, int(x.word(o[0]))*width(dst)+i) })
	case "VMOVHLPS":
		x.set(dst, func(i int) float32 { return get(i/2, 2+i%2) })
	case "VMOVSHDUP":
		x.set(dst, func(i int) float32 { return get(0, i|1) })
	default:
		x.maskStep(mnemonic, o, get)
	}
}

func (x *interpreter) maskStep(mnemonic string, o []operand, get func(operand, i int) float32) {
	dst := o[len(o)-1]
	collect := func(count int, isSet func(i int) bool) (mask int64) {
		for i := range count {
			mask |= map[bool]int64{true: 1 << i}[isSet(i)]
		}
		return mask
	}
	switch mnemonic {
	case "VCMPPS":
		mask := collect(width(o[2]), func(i int) bool {
			a, b := get(2, i), get(1, i)
			return map[int64]bool{0: a == b, 1: a < b, 4: a != b, 5: !(a < b)}[x.word(o[0])]
		})
		if dst.text[0] == 'K' {
			x.words[dst.text] = mask
		} else {
			x.set(dst, func(i int) float32 { return math.Float32frombits(-uint32(mask >> i & 1)) })
		}
	case "VMOVMSKPS":
		x.words[dst.text] = collect(width(o[0]), func(i int) bool { return math.Float32bits(get(0, i))>>31 == 1 })
	case "VMOVAPS.Z":
		x.set(dst, func(i int) float32 { return [2]float32{0, get(0, i)}[x.words[o[1].text]>>i&1] })
	default:
		panic(fmt.Sprint("no such instruction: ", mnemonic))
	}
}
