package kernel

import "math"

func multiplyPortable(p *product) {
	for i := range p.rows {
		row := p.dst[i*p.cols:][:p.cols]
		if len(p.base) == 0 {
			clear(row)
		} else {
			copy(row, p.base[i*p.baseRow:])
		}
		k := 0
		for ; k+4 <= p.inner; k += 4 {
			a, b := p.a[i*p.aRow+k*p.aStep:], p.b[k*p.bRow:]
			a0, a1, a2, a3 := a[0], a[p.aStep], a[2*p.aStep], a[3*p.aStep]
			b0, b1, b2, b3 := b[:len(row)], b[p.bRow:][:len(row)], b[2*p.bRow:][:len(row)], b[3*p.bRow:][:len(row)]
			for j := range row {
				row[j] = row[j] + a0*b0[j] + a1*b1[j] + a2*b2[j] + a3*b3[j]
			}
		}
		for ; k < p.inner; k++ {
			addScaled(row, p.b[k*p.bRow:], p.a[i*p.aRow+k*p.aStep])
		}
		if p.relu {
			rectify(row)
		}
	}
}

func affineRowPortable(dst, x, w, base []float32, relu bool) (read int) {
	copy(dst, base)
	for k, a := range x {
		if a != 0 {
			addScaled(dst, w[k*len(dst):], a)
			read++
		}
	}
	if relu {
		rectify(dst)
	}
	return read
}

func addScaled(dst, src []float32, scale float32) {
	for j, v := range src[:len(dst)] {
		dst[j] += scale * v
	}
}

func rectify(row []float32) {
	for j, v := range row {
		row[j] = max(v, 0)
	}
}

func addDotsPortable(dst, x, w []float32) {
	for i := range dst {
		var sum float32
		for j, v := range x[i*len(w):][:len(w)] {
			sum += v * w[j]
		}
		dst[i] += sum
	}
}

func addPortable(dst, src []float32) {
	addScaled(dst, src, 1)
}

func gatePortable(dst, gradient, output []float32) {
	for j, v := range output {
		if v > 0 {
			dst[j] = gradient[j]
		} else {
			dst[j] = 0
		}
	}
}

func transposePortable(dst, x []float32, rows, cols int) {
	for i := range rows {
		for j, v := range x[i*cols:][:cols] {
			dst[j*rows+i] = v
		}
	}
}

func mixPortable(dst, src []float32, moves []Move, width int) {
	for _, m := range moves {
		addScaled(dst[int(m.To)*width:][:width], src[int(m.From)*width:], m.Weight)
	}
}

func unmixPortable(dst, src []float32, moves []Move, width int) {
	for _, m := range moves {
		addScaled(dst[int(m.From)*width:][:width], src[int(m.To)*width:], m.Weight)
	}
}

func poolPortable(dst, x []float32, groups []int32, width int) {
	for i, group := range groups {
		sum := int(group) * 2 * width
		top := sum + width
		for j, v := range x[i*width:][:width] {
			dst[sum+j] += sumScale * v
			dst[top+j] = max(dst[top+j], v)
		}
	}
}

func unpoolPortable(dst, x, pooled, gradient []float32, groups []int32, width int) {
	for i, group := range groups {
		sum := int(group) * 2 * width
		top := sum + width
		for j, v := range x[i*width:][:width] {
			g := sumScale * gradient[sum+j]
			if v == pooled[top+j] {
				g += gradient[top+j]
				gradient[top+j] = 0
			}
			dst[i*width+j] = g
		}
	}
}

func adamPortable(weights, mean, square, gradient []float32, s *AdamStep) {
	for j, w := range weights {
		g := flush(s.Scale * gradient[j])
		mean[j] = flush(s.Beta1*mean[j] + (1-s.Beta1)*g)
		square[j] = max(s.Beta2*square[j]+(1-s.Beta2)*g*g, tiny*tiny)
		weights[j] = flush(s.Keep*w - s.Rate*mean[j]/(float32(math.Sqrt(float64(square[j])))+s.Epsilon))
	}
}

func flush(v float32) float32 {
	if -tiny < v && v < tiny {
		return 0
	}
	return v
}
