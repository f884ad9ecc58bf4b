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
	// parts, if set, gives its rows in runs that each leave many columns empty.
	parts func() []kernel.Sparse
}

// size is the number of live elements.
func (m *matrix) size() int { return m.rows.live() * m.cols }

// A builder adds layers, each with its gradient, to a graph. Its layers that take
// a base add to that matrix in place, or start from zero if it is nil.
type builder struct {
	graph      *gorgonia.ExprGraph
	engine     *engine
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
	return &matrix{node: b.input(name, memory), rows: rows, cols: cols, observed: true}, memory
}

// parameter adds a tensor of the model, which only one op may use.
func (b *builder) parameter(t *network.Tensor) *gorgonia.Node {
	node := b.input(t.Name, t.In(b.shared.weights))
	b.parameters = append(b.parameters, node)
	return node
}

// gradientOf adds a step of the backward pass, which gives a gradient of x.
func (b *builder) gradientOf(x *matrix, run step, inputs ...*gorgonia.Node) *gorgonia.Node {
	output := vector(room(x.rows, x.cols))
	b.engine.shapes[output] = x
	return b.apply(&op{name: "gradient", inputs: inputs, output: output, run: run})
}

// gradientOfParameter adds the step that writes a tensor's gradient into place.
func (b *builder) gradientOfParameter(t *network.Tensor, run step, inputs ...*gorgonia.Node) *gorgonia.Node {
	return b.apply(&op{name: t.Name + ".gradient", inputs: inputs, output: vector(t.In(b.gradient)), run: run})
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
