package main

import "slices"

// tallest is the most rows in a tile. Each needs a general register, and x86 has no more.
const tallest = 6

// tileLanes are the widths that a tile may have, if its sums fit in the registers.
var tileLanes = []int{6, 4, 3, 2, 1}

// A layout says how much of a product is computed.
type layout int

const (
	dense layout = iota
	// gathered takes only the marked steps of the inner dimension.
	gathered
	// scattered computes only the listed rows, and adds them to dst.
	scattered
)

// A tile is a part of a product whose sums stay in registers.
type tile struct {
	m      machine
	layout layout
	// top and left are its first row and column.
	top, left word
	// aRows points to each of its rows of a.
	aRows []word
	sums  [][]vector
}

// multiply cuts a product into bands of rows, and those into tiles.
func multiply(m machine, l layout) {
	top, next, done := fetch(m, 0), m.newLabel(), m.newLabel()
	var bands [tallest + 1]string
	for height := range bands {
		bands[height] = m.newLabel()
	}
	m.label(next)
	m.scope(func() {
		height := fetch(m, top)
		m.negate(height)
		m.increase(height, field("rows"))
		m.jumpIf(height, equal, 0, done)
		unless(m, height, less, 2*tallest, func() { m.jump(bands[tallest]) })
		// A short tile waits on its own sums, so the last two bands share their rows evenly.
		unless(m, height, less, tallest+1, func() {
			m.increase(height, 1)
			m.shift(height, -1)
		})
		for rows := 2; rows <= tallest; rows++ {
			m.jumpIf(height, equal, rows, bands[rows])
		}
	})
	for height := 1; height <= tallest; height++ {
		m.label(bands[height])
		m.scope(func() { band(&tile{m: m, layout: l, top: top}, height) })
		m.increase(top, height)
		m.jump(next)
	}
	m.label(done)
}

func band(t *tile, height int) {
	m := t.m
	t.left = fetch(m, 0)
	for i := range height {
		if i == 0 || t.layout == scattered {
			t.aRows = append(t.aRows, row(m, "a", t.rowNumber(i), field("aRow")))
			continue
		}
		t.aRows = append(t.aRows, fetch(m, t.aRows[i-1]))
		m.scope(func() { m.advance(t.aRows[i], fetch(m, field("aRow"))) })
	}
	for _, lanes := range tileLanes {
		width := lanes * lane / m.floats()
		if height*width+min(height, width)+1 > m.vectors() {
			continue
		}
		again, narrower := m.newLabel(), m.newLabel()
		m.label(again)
		m.scope(func() {
			right := fetch(m, t.left)
			m.increase(right, lanes*lane)
			m.jumpIf(fetch(m, field("cols")), less, right, narrower)
		})
		m.scope(func() {
			t.sums = slices.Collect(slices.Chunk(newVectors(m, height*width), width))
			t.start()
			t.accumulate()
			t.finish()
		})
		m.increase(t.left, lanes*lane)
		m.jump(again)
		m.label(narrower)
	}
}

// rowNumber returns a new register with the place of the tile's ith row in a and dst.
func (t *tile) rowNumber(i int) word {
	number := fetch(t.m, t.top)
	if i > 0 {
		t.m.increase(number, i)
	}
	if t.layout == scattered {
		t.m.scope(func() { t.m.loadUint16(number, fetch(t.m, field("list")), number) })
	}
	return number
}

// eachSum visits the sums with their places in a matrix.
func (t *tile) eachSum(matrix, stride field, visit func(sum vector, at address)) {
	m := t.m
	visitRow := func(sums []vector, pointer word) {
		for j, sum := range sums {
			visit(sum, address{base: pointer}.plus(j*m.floats()))
		}
	}
	corner := func(i int) word {
		pointer := row(m, matrix, t.rowNumber(i), stride)
		m.advance(pointer, t.left)
		return pointer
	}
	if t.layout == scattered {
		for i, sums := range t.sums {
			m.scope(func() { visitRow(sums, corner(i)) })
		}
		return
	}
	m.scope(func() {
		pointer, step := corner(0), fetch(m, stride)
		for i, sums := range t.sums {
			if i > 0 {
				m.advance(pointer, step)
			}
			visitRow(sums, pointer)
		}
	})
}

func (t *tile) start() {
	m := t.m
	if t.layout == scattered {
		t.eachSum("dst", "cols", m.load)
		return
	}
	fromZero, started := m.newLabel(), m.newLabel()
	m.scope(func() { m.jumpIf(fetch(m, field("base")), equal, 0, fromZero) })
	t.eachSum("base", "baseRow", m.load)
	m.jump(started)
	m.label(fromZero)
	for _, sum := range slices.Concat(t.sums...) {
		m.zero(sum)
	}
	m.label(started)
}

func (t *tile) accumulate() {
	m := t.m
	m.scope(func() {
		b := fetch(m, field("b"))
		m.advance(b, t.left)
		if t.layout == gathered {
			t.accumulateMarked(b)
			return
		}
		inA, aStep, bRow := fetch(m, 0), fetch(m, field("aStep")), fetch(m, field("bRow"))
		repeat(m, field("inner"), func(word) {
			t.addOuterProduct(inA, address{base: b})
			m.increase(inA, aStep)
			m.advance(b, bRow)
		})
	})
}

func (t *tile) accumulateMarked(b word) {
	const wordBits, bitsToBytes = 64, -3
	m := t.m
	loop(m, field("inner"), wordBits, func(first word) {
		marks := fetch(m, first)
		m.shift(marks, bitsToBytes)
		m.increase(marks, field("marks"))
		m.loadWord(marks, address{base: marks})
		unless(m, marks, equal, 0, func() {
			inA, inB, next := m.word(), m.word(), m.newLabel()
			m.label(next)
			m.lowestBit(inA, marks)
			m.increase(inA, first)
			m.set(inB, inA)
			m.multiply(inB, field("bRow"))
			t.addOuterProduct(inA, m.locate(b, inB))
			m.nextBit(marks, next)
		})
	})
}

// addOuterProduct adds a column of a times a row of b. It holds the shorter of the
// two in registers, and streams the other.
func (t *tile) addOuterProduct(inA word, b address) {
	m, height, width := t.m, len(t.sums), len(t.sums[0])
	held, streamed := newVectors(m, min(height, width)), m.vector()
	loadA := func(dst vector, i int) { m.loadScalar(dst, address{base: t.aRows[i], index: inA}) }
	loadB := func(dst vector, j int) { m.load(dst, b.plus(j*m.floats())) }
	if height < width {
		for i, a := range held {
			loadA(a, i)
		}
		for j := range width {
			loadB(streamed, j)
			for i, a := range held {
				m.addScaled(t.sums[i][j], streamed, a)
			}
		}
		return
	}
	for j, b := range held {
		loadB(b, j)
	}
	for i := range height {
		loadA(streamed, i)
		for j, b := range held {
			m.addScaled(t.sums[i][j], b, streamed)
		}
	}
}

func (t *tile) finish() {
	m := t.m
	if t.layout != scattered {
		m.scope(func() {
			unless(m, fetch(m, field("relu")), equal, 0, func() {
				floor := zeros(m, 1)[0]
				for _, sum := range slices.Concat(t.sums...) {
					m.apply(sum, floor, maximum, sum)
				}
			})
		})
	}
	t.eachSum("dst", "cols", func(sum vector, at address) { m.store(at, sum) })
}

// eachLane runs body for the first column of each lane of a row. The last overlaps the one before.
func eachLane(m machine, body func(column word)) {
	loop(m, field("width"), lane, func(count word) {
		column := fetch(m, field("width"))
		m.increase(column, -lane)
		unless(m, column, less, count, func() { m.set(column, count) })
		body(column)
	})
}

func nonzero(m machine) {
	marks, width := fetch(m, field("marks")), fetch(m, field("width"))
	eachLane(m, func(column word) {
		seen, x := zeros(m, lane/m.floats()), fetch(m, field("x"))
		m.advance(x, column)
		repeat(m, field("rows"), func(word) {
			value := m.vector()
			for j, v := range seen {
				m.load(value, address{base: x}.plus(j*m.floats()))
				m.apply(v, v, bitwiseOr, value)
			}
			m.advance(x, width)
		})
		mark, bits := fetch(m, 0), m.word()
		for j, v := range seen {
			m.nonzeroBits(bits, v)
			m.shift(bits, j*m.floats())
			m.increase(mark, bits)
		}
		m.storeUint16(address{base: marks}, mark)
		m.increase(marks, 2)
	})
}

// addDots keeps a lane of partial sums, whatever the size of a vector.
func addDots(m machine) {
	dst, x, width := fetch(m, field("dst")), fetch(m, field("x")), fetch(m, field("width"))
	w, last := fetch(m, field("w")), fetch(m, field("last"))
	lastColumn := fetch(m, width)
	m.increase(lastColumn, -lane)
	repeat(m, field("rows"), func(word) {
		sums := zeros(m, lane/m.floats())
		addLane := func(weights func() address, column word) {
			a, b := m.vector(), m.vector()
			for j, sum := range sums {
				m.load(a, weights().plus(j*m.floats()))
				m.load(b, m.locate(x, column).plus(j*m.floats()))
				m.addProduct(sum, a, b)
			}
		}
		loop(m, lastColumn, lane, func(column word) { addLane(func() address { return m.locate(w, column) }, column) })
		addLane(func() address { return address{base: last} }, lastColumn)
		for half := len(sums) / 2; half > 0; half /= 2 {
			for j := range half {
				m.apply(sums[j], sums[j], add, sums[j+half])
			}
		}
		m.addSum(address{base: dst}, sums[0])
		m.increase(dst, floatBytes)
		m.advance(x, width)
	})
}

// spin keeps three quarters of the registers busy with independent multiply-adds.
func spin(m machine) {
	sums, factor := zeros(m, m.vectors()*3/4), zeros(m, 1)[0]
	repeat(m, field("rounds"), func(word) {
		for _, sum := range sums {
			m.addProduct(sum, factor, factor)
		}
	})
}
