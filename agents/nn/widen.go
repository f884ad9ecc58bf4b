package nn

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"

	"github.com/sandtable/sandtable/agents/nn/internal/network"
	"github.com/sandtable/sandtable/env"
)

// Widened returns a model with wider layers that computes the same function (Chen et al., 2016).
// Each new unit has random weights coming in and zeros going out, so training can put it to use.
func (m *Model) Widened(shape Shape, rng *rand.Rand) (*Model, error) {
	shape.EntryValues = shape.EntryValues || m.Shape.EntryValues
	if shape.Entity < m.Shape.Entity || shape.Trunk < m.Shape.Trunk || shape.Entry < m.Shape.Entry {
		return nil, fmt.Errorf("the model's widths are %d,%d,%d, and can only grow",
			m.Shape.Entity, m.Shape.Trunk, m.Shape.Entry)
	}
	wide, err := New(&env.Rules{Name: m.Rules, Features: m.Features}, shape, rng)
	if err != nil {
		return nil, err
	}
	maps.Copy(wide.Provenance, m.Provenance)
	from, to := m.layout(), wide.layout()
	for _, t := range from.Tensors {
		into, blocks := to.Find(t.Name), 1
		if t == &from.TrunkPooled {
			blocks = 2 * network.Groups
		}
		had, has := t.In(m.Weights), into.In(wide.Weights)
		for row := range slices.Chunk(has, into.Cols) {
			clear(row[:t.Cols])
		}
		rows := t.Rows / blocks
		for i := range t.Rows {
			at := i/rows*(into.Rows/blocks) + i%rows
			copy(has[at*into.Cols:], had[i*t.Cols:][:t.Cols])
		}
	}
	return wide, nil
}
