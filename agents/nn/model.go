// Package nn is the network that plays every game: its shape, its file and fast
// inference. It reads an [env.Observation] of any number of rows, and gives a
// logit for each menu entry and a value. Package learner trains it, and
// docs/models.md describes it exactly.
package nn

import (
	"cmp"
	"fmt"
	"maps"
	"math"
	"math/rand/v2"
	"slices"

	"github.com/sandtable/sandtable/agents/nn/internal/kernel"
	"github.com/sandtable/sandtable/agents/nn/internal/network"
	"github.com/sandtable/sandtable/env"
)

// maxWidth keeps the largest network's file under its limit.
const maxWidth = 2048

// headGain shrinks the first weights of the policy and the value, so that they start without an opinion.
const headGain = 0.02

// A Shape gives the widths of the hidden layers.
type Shape struct {
	// Entity is the width of the two layers that read each entity. A game
	// without entities ignores it, and may leave it 0.
	Entity int `json:"entity"`
	// Trunk is the width of the two layers that read the whole position.
	Trunk int `json:"trunk"`
	// Entry is the width of the two layers that score each menu entry.
	Entry int `json:"entry"`
	// EntryValues gives each menu entry a value of its own, whose mean under the policy is the position's.
	EntryValues bool `json:"entry_values,omitempty"`
}

// Validate reports a width that is not a multiple of 16, from 16 to 2048.
func (s Shape) Validate() error {
	for _, layer := range []struct {
		name         string
		width, least int
	}{{"entity", s.Entity, 0}, {"trunk", s.Trunk, kernel.Lane}, {"entry", s.Entry, kernel.Lane}} {
		if layer.width < layer.least || layer.width > maxWidth || layer.width%kernel.Lane != 0 {
			return fmt.Errorf("the network's %s width is %d: it must be a multiple of %d, from %[3]d to %d",
				layer.name, layer.width, kernel.Lane, maxWidth)
		}
	}
	return nil
}

// A Model is a network for one rule set.
type Model struct {
	// Rules is the name of the rule set.
	Rules string
	// Features names the columns of the observations that the model reads.
	Features env.Features
	Shape    Shape
	// Weights holds every parameter. Models with the same Features and Shape
	// order them alike, so they can be copied and averaged.
	Weights []float32
	// Provenance is free text on how the model was made.
	Provenance map[string]string
}

// New returns an untrained model, whose policy is nearly uniform and whose value
// is near one half.
func New(rules *env.Rules, shape Shape, rng *rand.Rand) (*Model, error) {
	m := &Model{Rules: rules.Name, Features: cloneFeatures(rules.Features), Shape: shape}
	m.Provenance = map[string]string{}
	if err := m.validateDesign(); err != nil {
		return nil, err
	}
	l := m.layout()
	m.Weights = make([]float32, l.Len)
	// A layer's variance is 2/inputs (He et al., 2015), shared equally among its
	// sources so that a wide one does not drown a narrow one.
	layer := func(gain float64, sources ...*network.Tensor) {
		sources = slices.DeleteFunc(sources, func(t *network.Tensor) bool { return t.Len() == 0 })
		for _, t := range sources {
			deviation := gain * math.Sqrt(2/float64(t.Rows*len(sources)))
			for i := range t.Len() {
				m.Weights[t.Offset+i] = float32(deviation * rng.NormFloat64())
			}
		}
	}
	layer(1, &l.Entity1)
	layer(1, &l.Entity2)
	layer(1, &l.TrunkGlobals, &l.TrunkPooled, &l.TrunkActor)
	layer(1, &l.Trunk2)
	layer(1, &l.EntryMenu, &l.EntryTrunk, &l.EntryActor, &l.EntryTarget)
	layer(1, &l.Entry2)
	layer(headGain, &l.Policy)
	layer(headGain, &l.Value)
	return m, nil
}

// Validate reports a model whose fields do not fit each other, or that has a
// weight which no sound training gives.
func (m *Model) Validate() error {
	// Larger weights could overflow on the way through the layers.
	const maxWeight = 10_000
	if err := m.validateDesign(); err != nil {
		return err
	}
	l := m.layout()
	if len(m.Weights) != l.Len {
		return fmt.Errorf("the model has %d weights, but its shape and features need %d", len(m.Weights), l.Len)
	}
	for _, t := range l.Tensors {
		for _, w := range t.In(m.Weights) {
			if !(-maxWeight <= w && w <= maxWeight) {
				return fmt.Errorf("tensor %q holds %v: weights must be finite and within ±%d", t.Name, w, maxWeight)
			}
		}
	}
	return nil
}

func (m *Model) validateDesign() error {
	if err := m.Shape.Validate(); err != nil {
		return err
	}
	if entities := m.Features.Entities; len(entities) > 0 {
		if entities[0] != "side" {
			return fmt.Errorf(`the first entity feature must be "side", not %q`, entities[0])
		}
		if m.Shape.Entity == 0 {
			return fmt.Errorf("%s has entities, so the network's entity width cannot be 0", m.Rules)
		}
	}
	for _, names := range [][]string{m.Features.Globals, m.Features.Entities, m.Features.Menu} {
		last := positions(names)
		for i, name := range names {
			if last[name] != i {
				return fmt.Errorf("two features are named %q", name)
			}
		}
	}
	return nil
}

func (m *Model) layout() *network.Layout {
	return network.NewLayout(m.Features, m.Shape.Entity, m.Shape.Trunk, m.Shape.Entry, m.Shape.EntryValues)
}

// Clone returns a copy that shares no memory with the model.
func (m *Model) Clone() *Model {
	return &Model{m.Rules, cloneFeatures(m.Features), m.Shape, slices.Clone(m.Weights), maps.Clone(m.Provenance)}
}

func cloneFeatures(f env.Features) env.Features {
	return env.Features{
		Globals: slices.Clone(f.Globals), Entities: slices.Clone(f.Entities), Menu: slices.Clone(f.Menu),
	}
}

// For returns a new model that computes the same function over exactly the
// features that the rule set has now. They are matched by name, and those that
// the model never saw get zero weights.
func (m *Model) For(rules *env.Rules) (*Model, error) {
	if m.Rules != rules.Name {
		return nil, fmt.Errorf("the model plays %q, not %q", m.Rules, rules.Name)
	}
	fitted := &Model{m.Rules, cloneFeatures(rules.Features), m.Shape, nil, maps.Clone(m.Provenance)}
	if len(rules.Features.Entities) > 0 && m.Shape.Entity == 0 {
		fitted.Shape.Entity = kernel.Lane
	}
	if err := cmp.Or(m.Validate(), fitted.validateDesign()); err != nil {
		return nil, err
	}
	from, to := m.layout(), fitted.layout()
	fitted.Weights = make([]float32, to.Len)
	for _, input := range []struct {
		kind       string
		had, has   []string
		from, into *network.Tensor
	}{
		{"global", m.Features.Globals, rules.Features.Globals, &from.TrunkGlobals, &to.TrunkGlobals},
		{"entity", m.Features.Entities, rules.Features.Entities, &from.Entity1, &to.Entity1},
		{"menu", m.Features.Menu, rules.Features.Menu, &from.EntryMenu, &to.EntryMenu},
		{"menu", m.Features.Menu, rules.Features.Menu, &from.PolicyMenu, &to.PolicyMenu},
		{"menu", m.Features.Menu, rules.Features.Menu, &from.AdvantageMenu, &to.AdvantageMenu},
	} {
		rows, width := positions(input.has), input.from.Cols
		for i, name := range input.had {
			row, ok := rows[name]
			if !ok {
				return nil, fmt.Errorf("the model reads the %s feature %q, which %s does not have",
					input.kind, name, rules.Name)
			}
			copy(input.into.In(fitted.Weights)[row*width:], input.from.In(m.Weights)[i*width:][:width])
		}
	}
	for _, t := range from.Tensors {
		if t != &from.TrunkGlobals && t != &from.Entity1 && t != &from.EntryMenu && t != &from.PolicyMenu && t != &from.AdvantageMenu {
			copy(to.Find(t.Name).In(fitted.Weights), t.In(m.Weights))
		}
	}
	return fitted, nil
}

// positions maps each name to its last index.
func positions(names []string) map[string]int {
	index := make(map[string]int, len(names))
	for i, name := range names {
		index[name] = i
	}
	return index
}
