package main

import (
	"fmt"
	"strings"
)

const (
	// lane is the floats that every width is a multiple of, as in package kernel.
	lane       = 16
	floatBytes = 4
)

// A word is a general register, and a vector is the number of a vector register.
type (
	word   string
	vector int
)

// An operand is a [word], a [field] or an int.
type operand any

// A field is a 64-bit field of the kernel's arguments, or the pointer of a slice among them.
type field string

// An address is base + floatBytes×index + offset, in bytes. The index may be left out.
type address struct {
	base, index word
	offset      string
}

// A relation compares two floats or two integers. Only unequal holds for a NaN.
type relation int

const (
	less relation = iota
	equal
	unequal
)

// An operation works on each element of two vectors.
type operation int

const (
	add operation = iota
	subtract
	times
	divide
	// maximum gives a NaN that is its second operand.
	maximum
	bitwiseOr
)

// A machine writes the instructions of one instruction set.
type machine interface {
	// floats is the size of a vector, and vectors is how many there are for kernels.
	floats() int
	vectors() int
	word() word
	vector() vector
	// scope frees the registers that body takes.
	scope(body func())
	// argument is the address of a field, for those that are no 64-bit word.
	argument(name string) address

	set(dst word, from operand)
	increase(dst word, by operand)
	multiply(dst word, by operand)
	negate(dst word)
	// lowestBit gives the place of the lowest bit that is set.
	lowestBit(dst, bits word)
	// shift goes to the left, or for a negative count to the right.
	shift(dst word, bits int)
	// advance moves a pointer on by so many floats.
	advance(pointer, floats word)
	loadWord(dst word, from address)
	loadInt32(dst word, from address)
	// loadUint16 loads an element of a list.
	loadUint16(dst, list, index word)
	storeUint16(to address, from word)

	newLabel() string
	label(name string)
	jump(label string)
	jumpIf(a word, r relation, b operand, label string)
	// countUp adds 1 to a word, and jumps unless that makes it 0.
	countUp(count word, label string)
	// nextBit clears the lowest bit that is set, and jumps unless that leaves 0.
	nextBit(bits word, label string)

	// locate returns an address that load and store can use, valid until the next call.
	locate(base, index word) address
	zero(dst vector)
	load(dst vector, from address)
	store(to address, from vector)
	broadcast(dst vector, from address)
	// loadScalar is for addScaled, which adds a vector times that scalar with one rounding.
	loadScalar(dst vector, from address)
	addScaled(sum, v, scalar vector)
	// addProduct adds a×b with one rounding.
	addProduct(sum, a, b vector)
	apply(dst, a vector, op operation, b vector)
	sqrt(dst, a vector)
	// keepIf sets dst to value where a relation holds, and elsewhere to zero. dropIf is its opposite.
	keepIf(dst, value, a vector, r relation, b vector)
	dropIf(dst, value, a vector, r relation, b vector)
	// nonzeroBits sets a bit of dst for each element that is not zero, and uses v up.
	nonzeroBits(dst word, v vector)
	// addSum adds the sum of a vector, found by adding its halves again and again, to a float. It uses v up.
	addSum(to address, v vector)
	finish()
}

// A listing is the text of a function, and the registers that are in use.
type listing struct {
	arguments string
	text      strings.Builder
	labels    int

	words                  []word
	vectorCount            int
	usedWords, usedVectors int
}

func (l *listing) emit(mnemonic string, operands ...any) {
	var texts []string
	for _, operand := range operands {
		texts = append(texts, fmt.Sprint(operand))
	}
	l.text.WriteString(strings.TrimRight("\t"+mnemonic+" "+strings.Join(texts, ", "), " ") + "\n")
}

func (l *listing) vectors() int { return l.vectorCount }

func (l *listing) word() word {
	l.usedWords++
	return l.words[l.usedWords-1]
}

func (l *listing) vector() vector {
	if l.usedVectors == l.vectorCount {
		panic("out of vector registers")
	}
	l.usedVectors++
	return vector(l.usedVectors - 1)
}

func (l *listing) scope(body func()) {
	words, vectors := l.usedWords, l.usedVectors
	body()
	l.usedWords, l.usedVectors = words, vectors
}

// argument relies on the first word, which holds the pointer to the arguments.
func (l *listing) argument(name string) address {
	return address{base: l.words[0], offset: l.arguments + "_" + name}
}

func (l *listing) newLabel() string {
	l.labels++
	return fmt.Sprint("l", l.labels)
}

func (l *listing) label(name string) { l.text.WriteString(name + ":\n") }
func (l *listing) jump(label string) { l.emit("JMP", label) }

// plus moves an address that has no offset on by some floats.
func (a address) plus(floats int) address {
	if floats > 0 {
		a.offset = fmt.Sprint(floats * floatBytes)
	}
	return a
}

// fetch returns a new register that holds an operand.
func fetch(m machine, from operand) word {
	w := m.word()
	m.set(w, from)
	return w
}

// row returns a pointer to the row of a matrix whose number is in a register, which it uses up.
func row(m machine, matrix field, number word, stride operand) word {
	m.multiply(number, stride)
	m.shift(number, 2)
	m.increase(number, matrix)
	return number
}

func newVectors(m machine, count int) (vectors []vector) {
	for range count {
		vectors = append(vectors, m.vector())
	}
	return vectors
}

func zeros(m machine, count int) []vector {
	vectors := newVectors(m, count)
	for _, v := range vectors {
		m.zero(v)
	}
	return vectors
}

func constant(m machine, name string) vector {
	v := m.vector()
	m.broadcast(v, m.argument(name))
	return v
}

// loop runs body for each count from 0 and below a limit, in steps.
func loop(m machine, limit operand, step int, body func(count word)) {
	m.scope(func() {
		count, top, test := fetch(m, 0), m.newLabel(), m.newLabel()
		m.jump(test)
		m.label(top)
		m.scope(func() { body(count) })
		m.increase(count, step)
		m.label(test)
		m.jumpIf(count, less, limit, top)
	})
}

// repeat runs body so many times, at less cost than a loop. Its count goes from minus that number up to -1.
func repeat(m machine, times operand, body func(count word)) {
	m.scope(func() {
		count, top := fetch(m, times), m.newLabel()
		m.negate(count)
		unless(m, count, equal, 0, func() {
			m.label(top)
			body(count)
			m.countUp(count, top)
		})
	})
}

// unless skips body if a relation holds.
func unless(m machine, a word, r relation, b operand, body func()) {
	done := m.newLabel()
	m.jumpIf(a, r, b, done)
	m.scope(body)
	m.label(done)
}

// A cursor reads and writes one vector of some rows.
type cursor struct {
	m      machine
	column word
	floats int
}

func (c cursor) get(row word) vector {
	v := c.m.vector()
	c.m.load(v, c.m.locate(row, c.column).plus(c.floats))
	return v
}

func (c cursor) put(row word, v vector) { c.m.store(c.m.locate(row, c.column).plus(c.floats), v) }

// across runs body for each vector of rows whose width is whole lanes.
func across(m machine, width operand, body func(c cursor)) {
	loop(m, width, lane, func(column word) {
		for floats := 0; floats < lane; floats += m.floats() {
			m.scope(func() { body(cursor{m, column, floats}) })
		}
	})
}
