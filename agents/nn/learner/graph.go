package learner

import (
	"slices"

	"gorgonia.org/gorgonia"
	"gorgonia.org/tensor"

	"github.com/sandtable/sandtable/agents/nn/internal/kernel"
	"github.com/sandtable/sandtable/agents/nn/internal/network"
)

// graphSamples is the most that a graph takes at once. Each of its nodes has room for
// so many of the largest positions, so more would cost memory and leave the cache.
const graphSamples = 64

// A graph is the network with its loss and gradient, for a few samples at a time.
type graph struct {
	layout  *network.Layout
	machine gorgonia.VM

	// What a run reads.
	globals, entities, menu []float32
	wiring                  network.Wiring
	// menus holds each sample's part of menu.
	menus     []kernel.Sparse
	objective objective
	// played holds the row of each sample's played entry.
	played []int

	// gradient is what a run leaves, laid out like the weights.
	gradient []float32
}

func newGraph(l *network.Layout, shared *parameters, s Settings) (*graph, error) {
	g := &graph{layout: l, gradient: make([]float32, l.Len)}
	samples := min(s.shardSize(s.Batch), graphSamples)
	g.menus = make([]kernel.Sparse, samples)
	b := &builder{
		graph: gorgonia.NewGraph(), engine: &engine{shapes: map[tensor.Tensor]*matrix{}},
		shared: shared, gradient: g.gradient,
		ones: slices.Repeat([]float32{1}, samples*max(s.MaxEntities, s.MaxMenu)),
	}
	logits, valueLogit := g.network(b, samples, s)
	if _, err := gorgonia.Grad(b.loss(logits, valueLogit, &g.objective), b.parameters...); err != nil {
		return nil, err
	}
	g.machine = gorgonia.NewTapeMachine(b.graph, gorgonia.WithEngine(b.engine))
	return g, nil
}

// network builds what nn.Evaluator computes, up to the value's log-odds.
func (g *graph) network(b *builder, samples int, s Settings) (logits, valueLogit *matrix) {
	l, w := g.layout, &g.wiring
	positions := axis{samples, func() int { return w.Positions }}
	entries := axis{samples * s.MaxMenu, func() int { return w.Entries }}
	var globals, menu, trunk1, entry1 *matrix
	globals, g.globals = b.features("globals", positions, l.TrunkGlobals.Rows)
	menu, g.menu = b.features("menu", entries, l.EntryMenu.Rows)

	menu.parts = func() []kernel.Sparse { return g.menus[:w.Positions] }

	hasEntities := l.Entity1.Rows > 0
	trunk1 = b.dense(globals, layer{weights: &l.TrunkGlobals, bias: &l.Trunk1Bias, relu: !hasEntities})
	if hasEntities {
		var entities *matrix
		entityRows := axis{samples * s.MaxEntities, func() int { return w.Entities }}
		entities, g.entities = b.features("entities", entityRows, l.Entity1.Rows)
		entities = b.dense(entities, layer{weights: &l.Entity1, bias: &l.Entity1Bias, relu: true})
		entities = b.dense(entities, layer{weights: &l.Entity2, bias: &l.Entity2Bias, relu: true})
		addRole := func(role *network.Role, weights *network.Tensor) *matrix {
			rows := axis{samples * min(s.MaxEntities, s.MaxMenu), func() int { return len(role.Pick) }}
			picked := b.mix(entities, &role.Pick, rows, nil)
			entry1 = b.mix(b.dense(picked, layer{weights: weights}), &role.Spread, entries, entry1)
			return picked
		}
		actors := addRole(&w.Actors, &l.EntryActor)
		addRole(&w.Targets, &l.EntryTarget)
		trunk1 = b.dense(b.pool(entities, &w.Groups, positions), layer{weights: &l.TrunkPooled, base: trunk1})
		meanActor := b.mix(actors, &w.MeanActor, positions, nil)
		trunk1 = b.dense(meanActor, layer{weights: &l.TrunkActor, base: trunk1, relu: true})
	}
	trunk := b.dense(trunk1, layer{weights: &l.Trunk2, bias: &l.Trunk2Bias, relu: true})

	entry1 = b.mix(b.dense(trunk, layer{weights: &l.EntryTrunk, bias: &l.Entry1Bias}), &w.Context, entries, entry1)
	entry1 = b.dense(menu, layer{weights: &l.EntryMenu, base: entry1, relu: true})
	entry2 := b.dense(entry1, layer{weights: &l.Entry2, bias: &l.Entry2Bias, relu: true})
	logits = b.dots(menu, &l.PolicyMenu, b.dots(entry2, &l.Policy, nil))
	valueLogit = b.dots(trunk, &l.Value, b.repeat(&l.ValueBias, positions))
	if l.Advantage.Len() > 0 {
		advantages := b.dots(menu, &l.AdvantageMenu, b.dots(entry2, &l.Advantage, nil))
		valueLogit = b.pick(advantages, &g.played, valueLogit)
	}
	return logits, valueLogit
}

// run finds the gradient of the samples' summed loss, and returns the sums of its terms.
func (g *graph) run(samples []*Sample, h Hyper) (totals, error) {
	g.wiring.Reset()
	globals, entities, menu := g.globals[:0], g.entities[:0], g.menu[:0]
	g.played = g.played[:0]
	for i, s := range samples {
		obs := &s.Observation
		g.played = append(g.played, g.wiring.Entries+s.Entry)
		globals = append(globals, obs.Globals...)
		entities = append(entities, obs.Entities...)
		menu = append(menu, obs.Menu...)
		g.menus[i].Set(menu[len(menu)-len(obs.Menu):], len(obs.Links), g.layout.EntryMenu.Rows)
		g.wiring.Append(obs, g.layout.Entity1.Rows)
	}
	g.objective.samples, g.objective.hyper = samples, h
	g.machine.Reset()
	err := g.machine.RunAll()
	g.objective.samples = nil
	return g.objective.totals, err
}
