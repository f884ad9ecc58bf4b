package learner

import (
	"fmt"
	"hash"
	"hash/fnv"
	"slices"
	"unsafe"

	"github.com/chewxy/hm"
	"gorgonia.org/gorgonia"
	"gorgonia.org/tensor"

	"github.com/sandtable/sandtable/agents/nn/internal/kernel"
)

// A step computes an op's output from its inputs.
type step func(dst []float32, in [][]float32)

// An op is one fused step of the graph, forwards or backwards.
//
// Gorgonia's shapes are static and batches are ragged. So every node is a flat
// vector with room for the most rows that it could hold; the live rows are packed
// at the front, and an op reads their number when it runs.
type op struct {
	name   string // unique in its graph, or gorgonia would merge two nodes
	inputs gorgonia.Nodes
	// output is the op's own memory. Without any, the op overwrites its last
	// input, which nothing else may read.
	output gorgonia.Value
	run    step
	// derive returns the gradient of each input, given that of the output. It is
	// nil for an op that is itself a gradient.
	derive func(output, gradient *gorgonia.Node) gorgonia.Nodes
	// observes says that the first input is features, which need no gradient.
	observes bool

	in [][]float32
}

var _ gorgonia.SDOp = (*op)(nil)

func (o *op) Arity() int        { return len(o.inputs) }
func (o *op) ReturnsPtr() bool  { return true }
func (o *op) CallsExtern() bool { return false }
func (o *op) String() string    { return o.name }

func (o *op) OverwritesInput() int {
	if o.output == nil {
		return len(o.inputs) - 1
	}
	return -1
}

func (o *op) Type() hm.Type {
	var types []hm.Type
	for _, input := range o.inputs {
		types = append(types, input.Type())
	}
	if o.output == nil {
		return hm.NewFnType(append(types, types[len(types)-1])...)
	}
	return hm.NewFnType(append(types, gorgonia.TypeOf(o.output))...)
}

func (o *op) InferShape(...gorgonia.DimSizer) (tensor.Shape, error) {
	if o.output == nil {
		return o.inputs[len(o.inputs)-1].Shape().Clone(), nil
	}
	return o.output.Shape().Clone(), nil
}

func (o *op) WriteHash(h hash.Hash) { fmt.Fprint(h, o.name) }

func (o *op) Hashcode() uint32 {
	h := fnv.New32a()
	o.WriteHash(h)
	return h.Sum32()
}

func (o *op) Do(inputs ...gorgonia.Value) (gorgonia.Value, error) {
	o.in = o.in[:0]
	for _, input := range inputs {
		o.in = append(o.in, floats(input))
	}
	output := o.output
	if output == nil {
		output = inputs[len(inputs)-1]
	}
	o.run(floats(output), o.in)
	return output, nil
}

func (o *op) DiffWRT(inputs int) []bool {
	wanted := slices.Repeat([]bool{o.derive != nil}, inputs)
	wanted[0] = wanted[0] && !o.observes
	return wanted
}

func (o *op) SymDiff(_ gorgonia.Nodes, output, gradient *gorgonia.Node) (gorgonia.Nodes, error) {
	return o.derive(output, gradient), nil
}

// An engine carries out the one stock op in the graph: the sum that gorgonia makes
// of the gradients of a matrix that several layers read. Its own would add the
// dead rows too, an element at a time.
type engine struct {
	tensor.StdEng
	// shapes gives the matrix that each gradient belongs to.
	shapes map[tensor.Tensor]*matrix
}

// Add adds b to a, which nothing else reads.
func (e *engine) Add(a, b tensor.Tensor, _ ...tensor.FuncOpt) (tensor.Tensor, error) {
	kernel.Add(floats(a), floats(b)[:e.shapes[a].size()])
	return a, nil
}

// floats returns the memory of a vector or scalar.
func floats(v gorgonia.Value) []float32 {
	if scalar, ok := v.(*gorgonia.F32); ok {
		return unsafe.Slice((*float32)(scalar), 1)
	}
	return v.(*tensor.Dense).Float32s()
}

func vector(memory []float32) *tensor.Dense {
	return tensor.New(tensor.WithShape(len(memory)), tensor.WithBacking(memory))
}
