package learner

import (
	"fmt"
	"slices"

	"gorgonia.org/gorgonia"

	"github.com/sandtable/sandtable/agents/nn/internal/kernel"
	"github.com/sandtable/sandtable/agents/nn/internal/network"
)

// An axis is a kind of row, such as entities or menu entries.
type axis struct {
	most int
	live func() int
}

// A matrix is a node of the graph, read as rows.
type matrix struct {
	node     *gorgonia.Node
	rows     axis
	cols     int
	observed bool
}

// size is the number of live elements.
func (m *matrix) size() int { return m.rows.live() * m.cols }

// A builder adds layers, each with its gradient, to a graph. Its layers that take
// a base add to that matrix in place, or start from zero if it is nil.
type builder struct {
	graph      *gorgonia.ExprGraph
	shared     *parameters
	gradient   []float32 // laid out like the weights
	parameters gorgonia.Nodes
	ones       []float32 // as many as the longest axis has rows
	ops        int
}

func (b *builder) apply(o *op) *gorgonia.Node {
	b.ops++
	o.name = fmt.Sprintf("%s#%d", o.name, b.ops)
	return gorgonia.Must(gorgonia.ApplyOp(o, o.inputs...))
}

func (b *builder) input(name string, memory []float32) *gorgonia.Node {
	return gorgonia.NewVector(b.graph, gorgonia.Float32,
		gorgonia.WithName(name), gorgonia.WithShape(len(memory)), gorgonia.WithValue(vector(memory)))
}

func room(rows axis, cols int) []float32 { return make([]float32, max(rows.most*cols, kernel.Lane)) }

// features returns an input matrix, and its memory for the caller to fill.
func (b *builder) features(name string, rows axis, cols int) (*matrix, []float32) {
	memory := room(rows, cols)
	return &matrix{b.input(name, memory), rows, cols, true}, memory
}

// parameter adds a tensor of the model. Each may be used once, since its gradient
// is written straight into place.
func (b *builder) parameter(t *network.Tensor) *gorgonia.Node {
	node := b.input(t.Name, t.In(b.shared.weights))
	b.parameters = append(b.parameters, node)
	return node
}

// backward adds a step of the backward pass, which writes to memory.
func (b *builder) backward(name string, memory []float32, run func(out []float32, in [][]float32), inputs ...*gorgonia.Node) *gorgonia.Node {
	return b.apply(&op{name: name, inputs: inputs, output: vector(memory), run: run})
}

// onto adds an op whose result is added to base.
func (b *builder) onto(base *matrix, rows axis, cols int, o *op) *matrix {
	if base == nil {
		o.output = vector(room(rows, cols))
	} else {
		derive := o.derive
		o.inputs = append(o.inputs, base.node)
		o.derive = func(output, gradient *gorgonia.Node) gorgonia.Nodes {
			return append(derive(output, gradient), gradient)
		}
	}
	return &matrix{node: b.apply(o), rows: rows, cols: cols}
}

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
		kernel.Affine(dst, inputs[0], weights, addend, x.rows.live(), in, out, l.relu)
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
		gradients[0] = b.backward("input", room(x.rows, x.cols), func(dst []float32, in [][]float32) {
			kernel.Affine(dst, in[0], in[1], nil, x.rows.live(), y.cols, x.cols, false)
		}, dy, transposed)
	}
	if x.cols > 0 {
		gradients = append(gradients, b.backward("weights", l.weights.In(b.gradient), func(dst []float32, in [][]float32) {
			kernel.Correlate(dst, in[0], in[1], x.rows.live(), x.cols, y.cols)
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

func (b *builder) biasGradient(bias *network.Tensor, rows axis, dy *gorgonia.Node) *gorgonia.Node {
	return b.backward("bias", bias.In(b.gradient), func(dst []float32, in [][]float32) {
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
				dx = b.backward("input", room(x.rows, x.cols), func(dst []float32, in [][]float32) {
					kernel.Affine(dst, in[0], in[1], nil, x.rows.live(), 1, x.cols, false)
				}, dy, w)
			}
			return gorgonia.Nodes{dx, b.backward("weights", weights.In(b.gradient), func(dst []float32, in [][]float32) {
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
			return gorgonia.Nodes{b.backward("unmix", room(x.rows, x.cols), func(dst []float32, in [][]float32) {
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
			return gorgonia.Nodes{b.backward("unpool", room(x.rows, x.cols), func(dst []float32, in [][]float32) {
				copy(spent, in[2][:positions.live()*cols])
				kernel.Unpool(dst, in[0], in[1], spent, *groups, x.cols)
			}, x.node, y, dy)}
		},
	})
}

// parameters are what all of a learner's graphs read.
type parameters struct {
	weights []float32
	// transposed is laid out like weights, and holds the transposes of the
	// tensors that the backward pass multiplies by.
	transposed []float32
	needed     []*network.Tensor
}

func (p *parameters) transposeOf(t *network.Tensor) []float32 {
	if !slices.Contains(p.needed, t) {
		p.needed = append(p.needed, t)
	}
	return t.In(p.transposed)
}

// refresh brings the transposes up to date with the weights.
func (p *parameters) refresh() {
	for _, t := range p.needed {
		kernel.Transpose(t.In(p.transposed), t.In(p.weights), t.Rows, t.Cols)
	}
}
