package kernel

import (
	"math"
	"math/bits"
	"runtime"
)

func multiplyPortable(p *product) {
	for i := range p.rows {
		row := p.startRow(i)
		p.accumulate(row, i)
		p.finishRow(row)
	}
}

func multiplyGatheredPortable(p *product) {
	for i := range p.rows {
		row := p.startRow(i)
		for lane, mark := range p.marks {
			for ; mark != 0; mark &= mark - 1 {
				k := lane*Lane + bits.TrailingZeros16(mark)
				addScaled(row, p.b[k*p.bRow:], p.a[i*p.aRow+k])
			}
		}
		p.finishRow(row)
	}
}

func multiplyScatteredPortable(p *product) {
	for _, i := range p.list {
		p.accumulate(p.dst[int(i)*p.cols:][:p.cols], int(i))
	}
}

func (p *product) startRow(i int) []float32 {
	row := p.dst[i*p.cols:][:p.cols]
	if p.base == nil {
		clear(row)
	} else {
		copy(row, p.base[i*p.baseRow:])
	}
	return row
}

func (p *product) accumulate(row []float32, i int) {
	k, n := 0, len(row)
	for ; k+4 <= p.inner; k += 4 {
		a, b := p.a[i*p.aRow+k*p.aStep:], p.b[k*p.bRow:]
		a0, a1, a2, a3 := a[0], a[p.aStep], a[2*p.aStep], a[3*p.aStep]
		b0, b1, b2, b3 := b[:n], b[p.bRow:][:n], b[2*p.bRow:][:n], b[3*p.bRow:][:n]
		for j := range row {
			row[j] = row[j] + a0*b0[j] + a1*b1[j] + a2*b2[j] + a3*b3[j]
		}
	}
	for ; k < p.inner; k++ {
		addScaled(row, p.b[k*p.bRow:], p.a[i*p.aRow+k*p.aStep])
	}
}

func (p *product) finishRow(row []float32) {
	if p.relu != 0 {
		for j, v := range row {
			row[j] = max(v, 0)
		}
	}
}

func addScaled(dst, src []float32, scale float32) {
	if scale == 0 {
		return
	}
	for j, v := range src[:len(dst)] {
		dst[j] += scale * v
	}
}

func nonzeroPortable(p *columnScan) {
	clear(p.marks)
	for i := range p.rows {
		for lane := range p.marks {
			for j, v := range p.x[i*p.width+min(lane*Lane, p.width-Lane):][:Lane] {
				if v != 0 {
					p.marks[lane] |= 1 << j
				}
			}
		}
	}
}

func addDotsPortable(p *dots) {
	for i := range p.dst {
		var sum float32
		for j, v := range p.x[i*p.width:][:p.width] {
			sum += v * p.w[j]
		}
		p.dst[i] += sum
	}
}

func blendPortable(p *blending) {
	for j, v := range p.src[:p.count] {
		p.dst[j] = p.keep*p.dst[j] + p.scale*v
	}
}

func gatePortable(p *gating) {
	for j, v := range p.output {
		if v > 0 {
			p.dst[j] = p.gradient[j]
		} else {
			p.dst[j] = 0
		}
	}
}

func mixPortable(p *mixing) {
	for _, m := range p.moves {
		addScaled(p.dst[int(m.To)*p.width:][:p.width], p.src[int(m.From)*p.width:], m.Weight)
	}
}

func unmixPortable(p *mixing) {
	for _, m := range p.moves {
		addScaled(p.dst[int(m.From)*p.width:][:p.width], p.src[int(m.To)*p.width:], m.Weight)
	}
}

func poolPortable(p *pooling) {
	for i, group := range p.groups {
		sum := int(group) * 2 * p.width
		top := sum + p.width
		for j, v := range p.x[i*p.width:][:p.width] {
			p.pooled[sum+j] += p.scale * v
			p.pooled[top+j] = max(p.pooled[top+j], v)
		}
	}
}

func unpoolPortable(p *pooling) {
	for i, group := range p.groups {
		sum := int(group) * 2 * p.width
		top := sum + p.width
		for j, v := range p.x[i*p.width:][:p.width] {
			g := p.scale * p.gradient[sum+j]
			if v == p.pooled[top+j] {
				g += p.gradient[top+j]
				p.gradient[top+j] = 0
			}
			p.dst[i*p.width+j] = g
		}
	}
}

func adamPortable(p *adamUpdate) {
	for j, g := range p.gradient[:p.count] {
		g = flush(g)
		p.mean[j] = flush(p.beta1*p.mean[j] + p.rest1*g)
		p.square[j] = max(p.beta2*p.square[j]+p.rest2*g*g, tiny*tiny)
		p.gradient[j] = p.mean[j] / (float32(math.Sqrt(float64(p.square[j]))) + p.epsilon)
	}
}

func flush(v float32) float32 {
	if -tiny < v && v < tiny {
		return 0
	}
	return v
}

func spinPortable(p *spinning) {
	var a, b, c, d, e, f, g, h, i, j, k, l float32 = 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12
	for range p.rounds {
		a, b, c, d, e, f = a*0.5+1, b*0.5+1, c*0.5+1, d*0.5+1, e*0.5+1, f*0.5+1
		g, h, i, j, k, l = g*0.5+1, h*0.5+1, i*0.5+1, j*0.5+1, k*0.5+1, l*0.5+1
	}
	runtime.KeepAlive(a + b + c + d + e + f + g + h + i + j + k + l)
}
