// Package learner trains an [nn.Model]. It builds the network as a gorgonia graph
// of fused ops, which gorgonia differentiates and runs on its tape machine, and
// steps the weights with SOAP, a preconditioned AdamW.
package learner

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/sandtable/sandtable/agents/nn"
	"github.com/sandtable/sandtable/agents/nn/internal/kernel"
	"github.com/sandtable/sandtable/agents/nn/internal/network"
)

// Settings fix the size of a learner.
type Settings struct {
	// Batch is the most samples in a step.
	Batch int
	// Shards is how many parts a batch is cut into. Their gradients are summed in
	// order, so the result depends on Shards but not on Workers.
	Shards int
	// Workers is the most shards that run at once.
	Workers int
	// MaxEntities and MaxMenu bound the rows of a sample.
	MaxEntities, MaxMenu int
}

func (s Settings) shardSize(batch int) int { return (batch + s.Shards - 1) / s.Shards }

func (s Settings) validate() error {
	// Rows are numbered in 32 bits, and memory runs out long before those do.
	const maxRows = 1 << 24
	if min(s.Batch, s.Shards, s.Workers, s.MaxMenu) < 1 || s.MaxEntities < 0 {
		return fmt.Errorf("a learner's batch, shards, workers and menu must each be 1 or more, "+
			"and its entities 0 or more: %+v", s)
	}
	if max(s.Batch, s.Shards) > maxRows || max(s.MaxEntities, s.MaxMenu) > maxRows/s.shardSize(s.Batch) {
		return fmt.Errorf("a learner's shard may have %d rows at most: %+v", maxRows, s)
	}
	return nil
}

// Hyper holds the coefficients of one step. The loss is the mean over the batch
// of Policy + ValueWeight×Value − Entropy×Entropy, in the terms of [Losses].
type Hyper struct {
	// Rate is the learning rate, from 0 to 1.
	Rate float32
	// Clip is how far from 1 PPO lets the ratio of probabilities go.
	Clip float32
	// Entropy weighs the reward for an even policy.
	Entropy float32
	// ValueWeight weighs the value's loss.
	ValueWeight float32
	// Decay, from 0 to 1, shrinks every weight by Rate×Decay of itself.
	Decay float32
}

func (h Hyper) validate() error {
	if !within(h.Rate, 0, 1) || !within(h.Decay, 0, 1) {
		return fmt.Errorf("the rate and the decay must be from 0 to 1: %+v", h)
	}
	if !within(min(h.Clip, h.Entropy, h.ValueWeight), 0, math.MaxFloat32) {
		return fmt.Errorf("the clip and the weights of entropy and value must be 0 or more: %+v", h)
	}
	return nil
}

// Losses are means over a batch, before its step. All but the norm are in nats.
type Losses struct {
	// Policy is PPO's clipped loss, or the cross-entropy against a target policy.
	Policy float32
	// Value is the value's cross-entropy, less that of a perfect answer.
	Value float32
	// Entropy is the policy's, less each sample's settled share.
	Entropy float32
	// KL is how far the policy is from the target or, estimated from the chosen
	// entries, from the policy that chose them.
	KL float32
	// GradientNorm is the length of the gradient, before it is clipped to 1.
	GradientNorm float32
}

// A Learner trains one model. It is not safe for concurrent use.
type Learner struct {
	model    *nn.Model
	layout   *network.Layout
	settings Settings
	shared   parameters
	workers  []worker
	// threads is how many of the workers a step uses.
	threads int
	shards  []shard
	// marked holds the weights and the optimiser's memory for Rewind.
	marked      []float32
	markedSteps uint64
	soap        *soap
}

// A worker is what one thread needs.
type worker struct {
	graph   *graph
	scratch scratch
}

// A shard holds the result of one part of a batch.
type shard struct {
	gradient []float32
	totals   totals
	err      error
}

func (s *shard) fill(g *graph, samples []*Sample, h Hyper) {
	s.totals, s.err = totals{}, nil
	clear(s.gradient)
	for part := range slices.Chunk(samples, graphSamples) {
		totals, err := g.run(part, h)
		s.totals.add(totals)
		s.err = errors.Join(s.err, err)
		kernel.Add(s.gradient, g.gradient)
	}
}

// New returns a learner that changes model.Weights in place. The caller may
// overwrite them between steps, but not replace the slice.
func New(model *nn.Model, s Settings) (*Learner, error) {
	if err := errors.Join(model.Validate(), s.validate()); err != nil {
		return nil, err
	}
	layout := network.NewLayout(model.Features, model.Shape.Entity, model.Shape.Trunk, model.Shape.Entry, model.Shape.EntryValues)
	l := &Learner{
		model: model, layout: layout, settings: s,
		shared: parameters{weights: model.Weights, transposed: make([]float32, layout.Len)},
		shards: make([]shard, min(s.Shards, s.Batch)),
		soap:   newSoap(layout),
	}
	for i := range l.shards {
		l.shards[i].gradient = make([]float32, layout.Len)
	}
	for range min(s.Workers, len(l.shards)) {
		g, err := newGraph(layout, &l.shared, s)
		if err != nil {
			return nil, fmt.Errorf("building the training graph: %w", err)
		}
		l.workers = append(l.workers, worker{g, l.soap.newScratch()})
	}
	l.threads = len(l.workers)
	return l, nil
}

// SetThreads has later steps use fewer threads than the settings' workers, or all again. It changes no result.
func (l *Learner) SetThreads(n int) { l.threads = min(max(n, 1), len(l.workers)) }

// share runs the tasks from 0 to count on the threads, which take them in order.
func (l *Learner) share(count int, task func(w *worker, i int)) {
	var taken atomic.Int64
	work := func(w *worker) {
		for i := taken.Add(1); i <= int64(count); i = taken.Add(1) {
			task(w, int(i-1))
		}
	}
	var others sync.WaitGroup
	for i := 1; i < l.threads; i++ {
		others.Go(func() { work(&l.workers[i]) })
	}
	work(&l.workers[0])
	others.Wait()
}

// Step takes one step on a batch, with the gradient clipped to length 1.
// After an error, which a NaN or an infinity causes too, the weights and the
// optimiser are as they were.
func (l *Learner) Step(batch []*Sample, h Hyper) (Losses, error) {
	if err := l.check(batch, h); err != nil {
		return Losses{}, err
	}
	gradient, t, err := l.differentiate(batch, h)
	if err != nil {
		return Losses{}, err
	}
	var square [1]float32
	kernel.AddDots(square[:], gradient, gradient)
	n := float64(len(batch))
	norm := math.Sqrt(float64(square[0])) / n
	losses := Losses{
		Policy: float32(t.policy / n), Value: float32(t.value / n), Entropy: float32(t.entropy / n),
		KL: float32(t.kl / n), GradientNorm: float32(norm),
	}
	if !finite(losses.Policy + losses.Value + losses.Entropy + losses.KL + losses.GradientNorm) {
		return Losses{}, fmt.Errorf("the loss or its gradient is NaN or infinite (%+v): "+
			"a feature is not finite, or training has diverged", losses)
	}
	step := l.soap.next(l.shared.weights, gradient, float32(1/(n*max(norm, 1))), h)
	l.share(len(l.soap.blocks), func(w *worker, i int) { l.soap.blocks[i].take(&step, w.scratch) })
	return losses, nil
}

func (l *Learner) check(batch []*Sample, h Hyper) error {
	if w := l.model.Weights; len(w) != l.layout.Len || &w[0] != &l.shared.weights[0] {
		return errors.New("the model's weights were replaced: copy into them, or make a new learner")
	}
	if len(batch) == 0 || len(batch) > l.settings.Batch {
		return fmt.Errorf("a batch of %d samples: the learner takes 1 to %d", len(batch), l.settings.Batch)
	}
	for i, s := range batch {
		if err := s.check(l.layout, l.settings); err != nil {
			return fmt.Errorf("sample %d: %w", i, err)
		}
	}
	return h.validate()
}

// differentiate returns the gradient of the batch's summed loss, valid until the next call.
func (l *Learner) differentiate(batch []*Sample, h Hyper) ([]float32, totals, error) {
	l.shared.refresh()
	size := l.settings.shardSize(len(batch))
	shards := l.shards[:(len(batch)+size-1)/size]
	l.share(len(shards), func(w *worker, i int) {
		shards[i].fill(w.graph, batch[i*size:min((i+1)*size, len(batch))], h)
	})

	sum := shards[0]
	for _, s := range shards[1:] {
		kernel.Add(sum.gradient, s.gradient)
		sum.totals.add(s.totals)
		sum.err = errors.Join(sum.err, s.err)
	}
	return sum.gradient, sum.totals, sum.err
}
