package nn

import (
	"fmt"
	"math"
	"math/bits"
	"slices"

	"github.com/sandtable/sandtable/agents/nn/internal/kernel"
	"github.com/sandtable/sandtable/agents/nn/internal/network"
	"github.com/sandtable/sandtable/env"
)

// A Predictor is a network, wherever it runs. It is for one goroutine.
type Predictor interface {
	// Predict returns, for each observation, a logit for each menu entry and the score
	// that the deciding seat can expect, from 0 to 1. Both are valid until the next call.
	Predict(batch []*env.Observation) (logits [][]float32, values []float32)
}

// chunkSize is how many positions go through the layers together. More would
// push the weights out of the cache, and leave fewer columns that are all zero.
const chunkSize = 12

// leastSkipping is the fewest multiply-adds at which a look for columns of zeros pays.
const leastSkipping = 4500

// An Evaluator runs a model. A position gets the same answer, bit for bit, alone
// and in any batch. Each goroutine needs its own.
type Evaluator struct {
	model  *Model
	layout *network.Layout
	work   int // multiply-adds of the latest call

	// The latest answers.
	logits    [][]float32
	values    buffer
	allLogits buffer

	// The rest serves the chunk at hand. Each buffer has a row for each of its
	// entities, positions or menu entries.
	chunk                                        []*env.Observation
	alone                                        [1]*env.Observation
	wiring                                       network.Wiring
	sparse                                       kernel.Sparse
	entity1, entities, actors, targets           buffer
	pooled, meanActor, trunkInput, trunk1, trunk buffer
	projected, entry1, entry2, advantages        buffer
}

// A buffer is memory that grows to the largest size asked of it.
type buffer []float32

func (b *buffer) take(n int) []float32 {
	if n > cap(*b) {
		// The allocator aligns a power of two, so rows do not straddle cache lines.
		*b = make([]float32, 1<<bits.Len(uint(n-1)))
	}
	*b = (*b)[:n]
	return *b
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

// Evaluate is [Evaluator.Predict] for one observation.
func (e *Evaluator) Evaluate(obs *env.Observation) (logits []float32, value float32) {
	e.alone[0] = obs
	all, values := e.Predict(e.alone[:])
	return all[0], values[0]
}

// Predict makes it a [Predictor]. It allocates only for a batch larger than any
// before, and panics on an observation that does not have the model's features.
func (e *Evaluator) Predict(batch []*env.Observation) (logits [][]float32, values []float32) {
	entries := 0
	for _, obs := range batch {
		if err := e.layout.Check(obs); err != nil {
			panic(fmt.Sprintf("nn: a model of %s cannot read the observation: %v", e.model.Rules, err))
		}
		entries += len(obs.Links)
	}
	e.work, e.logits = 0, e.logits[:0]
	logitsLeft, valuesLeft := e.allLogits.zeros(entries), e.values.take(len(batch))
	for ; len(batch) > 0; batch = batch[len(e.chunk):] {
		e.chunk = batch[:min(len(batch), chunkSize)]
		e.wiring.Reset()
		for _, obs := range e.chunk {
			e.wiring.Append(obs, e.layout.Entity1.Rows)
		}
		e.embedEntities()
		e.runTrunk()
		e.policyHead(logitsLeft[:e.wiring.Entries])
		e.valueHead(valuesLeft[:len(e.chunk)], logitsLeft[:e.wiring.Entries])
		logitsLeft, valuesLeft = logitsLeft[e.wiring.Entries:], valuesLeft[len(e.chunk):]
	}
	return e.logits, e.values
}

// embedEntities leaves a row for each entity, and copies of those that are actors and targets.
func (e *Evaluator) embedEntities() {
	l, w, width := e.layout, e.model.Weights, e.layout.Entity2.Cols
	if width == 0 {
		return
	}
	entity1 := e.entity1.take(e.wiring.Entities * width)
	for _, obs := range e.chunk {
		rows := len(obs.Entities) / l.Entity1.Rows
		e.dense(entity1, obs.Entities, &l.Entity1, l.Entity1Bias.In(w), rows, true)
		entity1 = entity1[rows*width:]
	}
	e.dense(e.entities.take(len(e.entity1)), e.entity1, &l.Entity2, l.Entity2Bias.In(w), e.wiring.Entities, true)
	kernel.Mix(e.actors.zeros(len(e.wiring.Actors.Pick)*width), e.entities, e.wiring.Actors.Pick, width)
	kernel.Mix(e.targets.zeros(len(e.wiring.Targets.Pick)*width), e.entities, e.wiring.Targets.Pick, width)
}

// runTrunk reads the globals, the pools and the mean actor as one row, since their weights follow each other.
func (e *Evaluator) runTrunk() {
	l, w, positions := e.layout, e.model.Weights, len(e.chunk)
	first := l.TrunkGlobals
	first.Rows += l.TrunkPooled.Rows + l.TrunkActor.Rows
	input := e.chunk[0].Globals
	if len(input) < positions*first.Rows {
		input = e.joinTrunkInput(positions * first.Rows)
	}
	e.skipping(e.trunk1.take(positions*first.Cols), input, &first, l.Trunk1Bias.In(w), positions, true)
	e.skipping(e.trunk.take(len(e.trunk1)), e.trunk1, &l.Trunk2, l.Trunk2Bias.In(w), positions, true)
}

func (e *Evaluator) joinTrunkInput(size int) []float32 {
	positions, pools, width := len(e.chunk), e.layout.TrunkPooled.Rows, e.layout.TrunkActor.Rows
	kernel.Pool(e.pooled.zeros(positions*pools), e.entities, e.wiring.Groups, width)
	kernel.Mix(e.meanActor.zeros(positions*width), e.actors, e.wiring.MeanActor, width)
	input := e.trunkInput.take(size)[:0]
	for i, obs := range e.chunk {
		input = append(input, obs.Globals...)
		input = append(input, e.pooled[i*pools:][:pools]...)
		input = append(input, e.meanActor[i*width:][:width]...)
	}
	return input
}

func (e *Evaluator) valueHead(values, logits []float32) {
	for i := range values {
		values[i] = e.model.Weights[e.layout.ValueBias.Offset]
	}
	e.dots(values, e.trunk, &e.layout.Value)
	if e.model.Shape.EntryValues {
		e.addMeanAdvantages(values, logits)
	}
	for i, logit := range values {
		values[i] = float32(1 / (1 + math.Exp(-float64(logit))))
	}
}

// addMeanAdvantages adds to each position's log-odds its entries' advantages, weighted by the policy.
func (e *Evaluator) addMeanAdvantages(values, logits []float32) {
	advantages := e.advantages.zeros(len(logits))
	e.dots(advantages, e.entry2, &e.layout.Advantage)
	for i, obs := range e.chunk {
		rows := len(obs.Links)
		if rows == 0 {
			continue
		}
		e.dots(advantages[:rows], obs.Menu, &e.layout.AdvantageMenu)
		values[i] += softmaxMean(logits[:rows], advantages[:rows])
		logits, advantages = logits[rows:], advantages[rows:]
	}
}

// softmaxMean is the mean of some values, weighted by the softmax of their logits.
func softmaxMean(logits, values []float32) float32 {
	top := slices.Max(logits)
	var sum, weights float32
	for i, logit := range logits {
		weight := exp(logit - top)
		sum += weight * values[i]
		weights += weight
	}
	return sum / weights
}

// policyHead adds to logits, which are zero, and notes each position's part of them.
func (e *Evaluator) policyHead(logits []float32) {
	l, w, width := e.layout, e.model.Weights, e.layout.Entry2.Rows
	entry1, contexts := e.entry1.take(len(logits)*width), e.projected.take(len(e.chunk)*width)
	e.skipping(contexts, e.trunk, &l.EntryTrunk, l.Entry1Bias.In(w), len(e.chunk), false)
	for i, move := range e.wiring.Context {
		copy(entry1[i*width:][:width], contexts[int(move.From)*width:])
	}
	e.addRole(e.actors, &e.wiring.Actors, &l.EntryActor)
	e.addRole(e.targets, &e.wiring.Targets, &l.EntryTarget)
	first := 0
	for _, obs := range e.chunk {
		rows := len(obs.Links)
		own := entry1[first*width:][:rows*width]
		e.skipping(own, obs.Menu, &l.EntryMenu, own, rows, true)
		e.dots(logits[first:][:rows], obs.Menu, &l.PolicyMenu)
		e.logits = append(e.logits, logits[first:][:rows:rows])
		first += rows
	}
	e.dense(e.entry2.take(len(entry1)), entry1, &l.Entry2, l.Entry2Bias.In(w), len(logits), true)
	e.dots(logits, e.entry2, &l.Policy)
}

// addRole adds to each entry the projection of the entity that it names in a role.
func (e *Evaluator) addRole(picked []float32, role *network.Role, t *network.Tensor) {
	if rows := len(role.Pick); rows > 0 {
		e.dense(e.projected.take(rows*t.Cols), picked, t, nil, rows, false)
		kernel.Mix(e.entry1, e.projected, role.Spread, t.Cols)
	}
}

func (e *Evaluator) dense(dst, x []float32, t *network.Tensor, base []float32, rows int, relu bool) {
	kernel.Affine(dst, x, t.In(e.model.Weights), base, rows, t.Rows, t.Cols, relu)
	e.work += rows * t.Len()
}

// skipping is dense for an input that has many columns of zeros.
func (e *Evaluator) skipping(dst, x []float32, t *network.Tensor, base []float32, rows int, relu bool) {
	if rows*t.Len() < leastSkipping {
		e.dense(dst, x, t, base, rows, relu)
		return
	}
	e.sparse.Set(x, rows, t.Rows)
	e.sparse.Affine(dst, t.In(e.model.Weights), base, t.Cols, relu)
	e.work += rows * e.sparse.Used() * t.Cols
}

func (e *Evaluator) dots(dst, x []float32, t *network.Tensor) {
	kernel.AddDots(dst, x, t.In(e.model.Weights))
	e.work += len(dst) * t.Len()
}

// FLOPs counts the multiplications and additions in the matrix products of the
// latest call. Work that it skipped, for entities that no entry names and for
// columns of zeros, is not counted.
func (e *Evaluator) FLOPs() int { return 2 * e.work }

// PeakGFLOPS measures, in some tens of milliseconds, the most arithmetic that one
// core can do with the instructions that an [Evaluator] uses.
func PeakGFLOPS() float64 { return kernel.PeakGFLOPS() }

// Instructions names those instructions: AVX2, AVX-512, NEON or Go.
func Instructions() string { return kernel.Instructions() }
