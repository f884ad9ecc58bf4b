package learner

import (
	"gorgonia.org/gorgonia"

	"github.com/sandtable/sandtable/agents/nn/internal/kernel"
	"github.com/sandtable/sandtable/agents/nn/internal/network"
)

// A layer is the dense step relu(x·weights + bias + base). It has a bias or a
// base or neither, never both.
type layer struct {
	weights, bias *network.Tensor
	base          *matrix
	relu          bool
}

func (b *builder) dense(x *matrix, l layer) *matrix {
	in, out := l.weights.Rows, l.weights.Cols
	y := &matrix{rows: x.rows, cols: out}
	o := &op{name: l.weights.Name, observes: x.observed, inputs: gorgonia.Nodes{x.node}}
	if in > 0 {
		o.inputs = append(o.inputs, b.parameter(l.weights))
	}
	if l.base != nil {
		o.inputs = append(o.inputs, l.base.node)
	} else {
		o.output = vector(room(x.rows, out))
	}
	if l.bias != nil {
		o.inputs = append(o.inputs, b.parameter(l.bias))
	}
	o.run = func(dst []float32, inputs [][]float32) {
		var weights, addend []float32
		if in > 0 {
			weights = inputs[1]
		}
		if l.base != nil || l.bias != nil {
			addend = inputs[len(inputs)-1]
		}
		if x.parts == nil {
			kernel.Affine(dst, inputs[0], weights, addend, x.rows.live(), in, out, l.relu)
			return
		}
		parts := x.parts()
		for i := range parts {
			parts[i].Affine(dst, weights, addend, out, l.relu)
			dst = dst[parts[i].Rows()*out:]
			if l.base != nil {
				addend = dst
			}
		}
	}
	o.derive = func(_, gradient *gorgonia.Node) gorgonia.Nodes { return b.denseGradients(x, y, l, gradient) }
	y.node = b.apply(o)
	return y
}

func (b *builder) denseGradients(x, y *matrix, l layer, dy *gorgonia.Node) gorgonia.Nodes {
	if l.relu {
		dy = b.apply(&op{name: "gate", inputs: gorgonia.Nodes{y.node, dy}, run: func(dst []float32, in [][]float32) {
			kernel.Gate(dst[:y.size()], in[1], in[0])
		}})
	}
	gradients := gorgonia.Nodes{nil}
	if !x.observed {
		transposed := b.input(l.weights.Name+".T", b.shared.transposeOf(l.weights))
		gradients[0] = b.gradientOf(x, func(dst []float32, in [][]float32) {
			kernel.Affine(dst, in[0], in[1], nil, x.rows.live(), y.cols, x.cols, false)
		}, dy, transposed)
	}
	if x.cols > 0 {
		gradients = append(gradients, b.gradientOfParameter(l.weights, func(dst []float32, in [][]float32) {
			x.correlate(dst, in[0], in[1], y.cols)
		}, x.node, dy))
	}
	if l.base != nil {
		gradients = append(gradients, dy)
	}
	if l.bias != nil {
		gradients = append(gradients, b.biasGradient(l.bias, x.rows, dy))
	}
	return gradients
}

// correlate sets dst to the transpose of the matrix, whose memory is given, times y.
func (m *matrix) correlate(dst, memory, y []float32, out int) {
	if m.parts == nil {
		kernel.Correlate(dst, memory, y, m.rows.live(), m.cols, out)
		return
	}
	clear(dst)
	parts := m.parts()
	for i := range parts {
		parts[i].AddCorrelation(dst, y, out)
		y = y[parts[i].Rows()*out:]
	}
}

func (b *builder) biasGradient(bias *network.Tensor, rows axis, dy *gorgonia.Node) *gorgonia.Node {
	return b.gradientOfParameter(bias, func(dst []float32, in [][]float32) {
		kernel.SumRows(dst, in[0], b.ones[:rows.live()])
	}, dy)
}

// repeat gives each row the one value of bias.
func (b *builder) repeat(bias *network.Tensor, rows axis) *matrix {
	return b.onto(nil, rows, 1, &op{
		name: bias.Name, inputs: gorgonia.Nodes{b.parameter(bias)},
		run: func(dst []float32, in [][]float32) {
			for i := range rows.live() {
				dst[i] = in[0][0]
			}
		},
		derive: func(_, dy *gorgonia.Node) gorgonia.Nodes { return gorgonia.Nodes{b.biasGradient(bias, rows, dy)} },
	})
}

// dots takes the dot product of each row of x with a vector of weights.
func (b *builder) dots(x *matrix, weights *network.Tensor, base *matrix) *matrix {
	if x.cols == 0 {
		return base
	}
	w := b.parameter(weights)
	return b.onto(base, x.rows, 1, &op{
		name: weights.Name, inputs: gorgonia.Nodes{x.node, w}, observes: x.observed,
		run: func(dst []float32, in [][]float32) {
			dst = dst[:x.rows.live()]
			if base == nil {
				clear(dst)
			}
			kernel.AddDots(dst, in[0], in[1])
		},
		derive: func(_, dy *gorgonia.Node) gorgonia.Nodes {
			var dx *gorgonia.Node
			if !x.observed {
				dx = b.gradientOf(x, func(dst []float32, in [][]float32) {
					kernel.Affine(dst, in[0], in[1], nil, x.rows.live(), 1, x.cols, false)
				}, dy, w)
			}
			return gorgonia.Nodes{dx, b.gradientOfParameter(weights, func(dst []float32, in [][]float32) {
				kernel.SumRows(dst, in[0], in[1][:x.rows.live()])
			}, x.node, dy)}
		},
	})
}

// mix moves rows of x to rows of another kind.
func (b *builder) mix(x *matrix, moves *[]kernel.Move, rows axis, base *matrix) *matrix {
	return b.onto(base, rows, x.cols, &op{
		name: "mix", inputs: gorgonia.Nodes{x.node},
		run: func(dst []float32, in [][]float32) {
			if base == nil {
				clear(dst[:rows.live()*x.cols])
			}
			kernel.Mix(dst, in[0], *moves, x.cols)
		},
		derive: func(_, dy *gorgonia.Node) gorgonia.Nodes {
			return gorgonia.Nodes{b.gradientOf(x, func(dst []float32, in [][]float32) {
				clear(dst[:x.size()])
				kernel.Unmix(dst, in[0], *moves, x.cols)
			}, dy)}
		},
	})
}

// pool gives each position the sum and the maximum of each group of its entities.
func (b *builder) pool(x *matrix, groups *[]int32, positions axis) *matrix {
	cols := 2 * network.Groups * x.cols
	spent := room(positions, cols) // Unpool uses up the gradient that it reads
	return b.onto(nil, positions, cols, &op{
		name: "pool", inputs: gorgonia.Nodes{x.node},
		run: func(dst []float32, in [][]float32) {
			clear(dst[:positions.live()*cols])
			kernel.Pool(dst, in[0], *groups, x.cols)
		},
		derive: func(y, dy *gorgonia.Node) gorgonia.Nodes {
			return gorgonia.Nodes{b.gradientOf(x, func(dst []float32, in [][]float32) {
				copy(spent, in[2][:positions.live()*cols])
				kernel.Unpool(dst, in[0], in[1], spent, *groups, x.cols)
			}, x.node, y, dy)}
		},
	})
}

// pick adds to each row of base one row of x, where both have a single column.
func (b *builder) pick(x *matrix, rows *[]int, base *matrix) *matrix {
	return b.onto(base, base.rows, 1, &op{
		name: "pick", inputs: gorgonia.Nodes{x.node},
		run: func(dst []float32, in [][]float32) {
			for i, row := range *rows {
				dst[i] += in[0][row]
			}
		},
		derive: func(_, dy *gorgonia.Node) gorgonia.Nodes {
			return gorgonia.Nodes{b.gradientOf(x, func(dst []float32, in [][]float32) {
				clear(dst[:x.size()])
				for i, row := range *rows {
					dst[row] = in[0][i]
				}
			}, dy)}
		},
	})
}
