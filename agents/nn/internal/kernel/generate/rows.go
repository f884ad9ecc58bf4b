package main

// numbered returns the row of a matrix whose 32-bit number lies at an address.
func numbered(m machine, matrix field, at address, stride operand) word {
	number := m.word()
	m.loadInt32(number, at)
	return row(m, matrix, number, stride)
}

// mix takes the offsets in a Move of the rows that it adds to and reads.
func mix(m machine, to, from string) {
	const moveBytes = 12
	move, width := fetch(m, field("moves")), fetch(m, field("width"))
	repeat(m, field("count"), func(word) {
		dst := numbered(m, "dst", address{base: move, offset: to}, width)
		src := numbered(m, "src", address{base: move, offset: from}, width)
		weight := m.vector()
		m.loadScalar(weight, address{base: move, offset: "Move_Weight"})
		across(m, width, func(c cursor) {
			sum := c.get(dst)
			m.addScaled(sum, c.get(src), weight)
			c.put(dst, sum)
		})
		m.increase(move, moveBytes)
	})
}

// eachGrouped runs body for each row of x, with what finds its group's sum and maximum in a matrix.
func eachGrouped(m machine, body func(x, width word, groupRows func(matrix field) (sum, top word))) {
	x, width, groups := fetch(m, field("x")), fetch(m, field("width")), fetch(m, field("groups"))
	both := fetch(m, width)
	m.shift(both, 1)
	loop(m, field("rows"), 1, func(i word) {
		body(x, width, func(matrix field) (sum, top word) {
			sum = numbered(m, matrix, address{base: groups, index: i}, both)
			top = fetch(m, sum)
			m.advance(top, width)
			return sum, top
		})
		m.advance(x, width)
	})
}

func pool(m machine) {
	scale := constant(m, "scale")
	eachGrouped(m, func(x, width word, groupRows func(field) (word, word)) {
		sum, top := groupRows("pooled")
		across(m, width, func(c cursor) {
			value, total := c.get(x), c.get(sum)
			m.addProduct(total, value, scale)
			c.put(sum, total)
			m.apply(value, value, maximum, c.get(top))
			c.put(top, value)
		})
	})
}

func unpool(m machine) {
	scale, dst := constant(m, "scale"), fetch(m, field("dst"))
	eachGrouped(m, func(x, width word, groupRows func(field) (word, word)) {
		_, top := groupRows("pooled")
		sumGradient, topGradient := groupRows("gradient")
		across(m, width, func(c cursor) {
			value, most, offered, taken := c.get(x), c.get(top), c.get(topGradient), m.vector()
			m.keepIf(taken, offered, value, equal, most)
			m.dropIf(offered, offered, value, equal, most)
			c.put(topGradient, offered)
			m.addProduct(taken, c.get(sumGradient), scale)
			c.put(dst, taken)
		})
		m.advance(dst, width)
	})
}

func blend(m machine) {
	dst, src := fetch(m, field("dst")), fetch(m, field("src"))
	keep, scale := constant(m, "keep"), constant(m, "scale")
	across(m, field("count"), func(c cursor) {
		sum := c.get(dst)
		m.apply(sum, sum, times, keep)
		m.addProduct(sum, c.get(src), scale)
		c.put(dst, sum)
	})
}

func gate(m machine) {
	dst, gradient, output := fetch(m, field("dst")), fetch(m, field("gradient")), fetch(m, field("output"))
	floor := zeros(m, 1)[0]
	across(m, field("count"), func(c cursor) {
		passed := c.get(gradient)
		m.keepIf(passed, passed, floor, less, c.get(output))
		c.put(dst, passed)
	})
}

func adam(m machine) {
	gradient, mean, square := fetch(m, field("gradient")), fetch(m, field("mean")), fetch(m, field("square"))
	beta1, rest1 := constant(m, "beta1"), constant(m, "rest1")
	beta2, rest2 := constant(m, "beta2"), constant(m, "rest2")
	epsilon, tiny, least := constant(m, "epsilon"), constant(m, "tiny"), m.vector()
	m.apply(least, tiny, times, tiny)
	flush := func(v vector) {
		m.scope(func() {
			size := zeros(m, 1)[0]
			m.apply(size, size, subtract, v)
			m.apply(size, size, maximum, v)
			m.dropIf(v, v, size, less, tiny)
		})
	}
	across(m, field("count"), func(c cursor) {
		g, first, second, scaled := c.get(gradient), c.get(mean), c.get(square), m.vector()
		flush(g)
		m.apply(first, first, times, beta1)
		m.addProduct(first, g, rest1)
		flush(first)
		c.put(mean, first)
		m.apply(second, second, times, beta2)
		m.apply(scaled, g, times, rest2)
		m.addProduct(second, g, scaled)
		m.apply(second, least, maximum, second)
		c.put(square, second)
		m.sqrt(second, second)
		m.apply(second, second, add, epsilon)
		m.apply(first, first, divide, second)
		c.put(gradient, first)
	})
}
