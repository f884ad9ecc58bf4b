package nn

import (
	"fmt"
	"math"
	"math/bits"

	"github.com/sandtable/sandtable/agents/nn/internal/kernel"
	"github.com/sandtable/sandtable/agents/nn/internal/network"
	"github.com/sandtable/sandtable/env"
)

// An Evaluator runs a model on one position at a time. Each goroutine needs its own.
type Evaluator struct {
	model  *Model
	layout *network.Layout
	wiring network.Wiring
	work   int // multiply-adds of the latest evaluation

	entity1, entities, picked, pooled buffer
	trunk1, trunk, projected          buffer
	entry1, entry2, logits            buffer
}

// A buffer is memory that grows to the largest size asked of it.
type buffer []float32

func (b *buffer) take(n int) []float32 {
	if n > len(*b) {
		// The allocator aligns a power of two, so rows do not straddle cache lines.
		*b = make([]float32, 1<<bits.Len(uint(n-1)))
	}
	return (*b)[:n]
}

func (b *buffer) zeros(n int) []float32 {
	values := b.take(n)
	clear(values)
	return values
}

// Evaluator returns an evaluator that reads the model's weights in place, so it
// sees any change made to them between evaluations.
func (m *Model) Evaluator() *Evaluator {
	return &Evaluator{model: m, layout: m.layout()}
}

// Evaluate returns a logit for each menu entry, valid until the next call, and
// the score that the deciding seat can expect, from 0 to 1. It allocates only for
// an observation larger than any before, and panics on one that does not have
// the model's features.
func (e *Evaluator) Evaluate(obs *env.Observation) (logits []float32, value float32) {
	l, w := e.layout, e.model.Weights
	if err := l.Check(obs); err != nil {
		panic(fmt.Sprintf("nn: a model of %s cannot read the observation: %v", e.model.Rules, err))
	}
	e.work = 0
	e.wiring.Reset()
	e.wiring.Append(obs, l.Entity1.Rows)

	trunk1 := e.trunk1.take(l.Trunk2.Rows)
	e.row(trunk1, obs.Globals, l.TrunkGlobals.In(w), l.Trunk1Bias.In(w), e.wiring.Entities == 0)
	entry1 := e.entry1.zeros(len(obs.Links) * l.Entry2.Rows)
	if e.wiring.Entities > 0 {
		e.addEntities(trunk1, entry1, obs.Entities)
	}
	trunk := e.trunk.take(len(trunk1))
	e.row(trunk, trunk1, l.Trunk2.In(w), l.Trunk2Bias.In(w), true)

	odds := [1]float32{w[l.ValueBias.Offset]}
	e.dots(odds[:], trunk, &l.Value)
	return e.score(entry1, trunk, obs), float32(1 / (1 + math.Exp(-float64(odds[0]))))
}

// addEntities finishes the trunk's first layer, and adds each entry's actor and
// target to the scorer's.
func (e *Evaluator) addEntities(trunk1, entry1, features []float32) {
	l, w, rows, width := e.layout, e.model.Weights, e.wiring.Entities, e.layout.Entity2.Cols
	entity1, entities := e.entity1.take(rows*width), e.entities.take(rows*width)
	e.layer(entity1, features, &l.Entity1, l.Entity1Bias.In(w), rows, true)
	e.layer(entities, entity1, &l.Entity2, l.Entity2Bias.In(w), rows, true)

	pooled := e.pooled.zeros(l.TrunkPooled.Rows + width)
	kernel.Pool(pooled, entities, e.wiring.Groups, width)
	actors := e.addRole(entry1, entities, &e.wiring.Actors, &l.EntryActor)
	kernel.Mix(pooled[l.TrunkPooled.Rows:], actors, e.wiring.MeanActor, width)
	e.addRole(entry1, entities, &e.wiring.Targets, &l.EntryTarget)
	// The mean actor follows the pools, as its weights follow theirs.
	e.row(trunk1, pooled, w[l.TrunkPooled.Offset:], trunk1, true)
}

// addRole adds to entry1 the projection of the entity that each entry names in a
// role. It returns those entities, valid until the next call.
func (e *Evaluator) addRole(entry1, entities []float32, role *network.Role, t *network.Tensor) []float32 {
	rows := len(role.Pick)
	picked, projected := e.picked.zeros(rows*t.Rows), e.projected.take(rows*t.Cols)
	kernel.Mix(picked, entities, role.Pick, t.Rows)
	e.layer(projected, picked, t, nil, rows, false)
	kernel.Mix(entry1, projected, role.Spread, t.Cols)
	return picked
}

// score finishes the scorer, whose first layer so far holds the entities' part.
func (e *Evaluator) score(entry1, trunk []float32, obs *env.Observation) []float32 {
	l, w, rows := e.layout, e.model.Weights, len(obs.Links)
	context := e.projected.take(l.EntryTrunk.Cols)
	e.row(context, trunk, l.EntryTrunk.In(w), l.Entry1Bias.In(w), false)
	kernel.Mix(entry1, context, e.wiring.Context, len(context))
	e.layer(entry1, obs.Menu, &l.EntryMenu, entry1, rows, true)
	entry2 := e.entry2.take(len(entry1))
	e.layer(entry2, entry1, &l.Entry2, l.Entry2Bias.In(w), rows, true)
	logits := e.logits.zeros(rows)
	e.dots(logits, obs.Menu, &l.PolicyMenu)
	e.dots(logits, entry2, &l.Policy)
	return logits
}

func (e *Evaluator) layer(dst, x []float32, t *network.Tensor, base []float32, rows int, relu bool) {
	kernel.Affine(dst, x, t.In(e.model.Weights), base, rows, t.Rows, t.Cols, relu)
	e.work += rows * t.Len()
}

func (e *Evaluator) row(dst, x, weights, base []float32, relu bool) {
	e.work += kernel.AffineRow(dst, x, weights, base, relu) * len(dst)
}

func (e *Evaluator) dots(dst, x []float32, t *network.Tensor) {
	kernel.AddDots(dst, x, t.In(e.model.Weights))
	e.work += len(dst) * t.Len()
}

// FLOPs counts the multiplications and additions in the matrix products of the
// latest evaluation. Work that it skipped, for entities that no entry names and
// for zeros on their way through the trunk, is not counted.
func (e *Evaluator) FLOPs() int { return 2 * e.work }

// PeakGFLOPS measures, in some tens of milliseconds, the most arithmetic that one
// core can do with the instructions that an [Evaluator] uses.
func PeakGFLOPS() float64 { return kernel.PeakGFLOPS() }
