package bench

import (
	"math"

	"github.com/sandtable/sandtable/agents"
	"github.com/sandtable/sandtable/agents/nn"
	"github.com/sandtable/sandtable/agents/nn/learner"
	"github.com/sandtable/sandtable/env"
)

const (
	inferenceBatch = 64
	singleWindow   = 32
	// learnerParameters is the size of network at which learning is compared between games.
	learnerParameters = 65_000
	learnerBatch      = 256
	// learnerTimes is how much longer learning is timed than the other figures.
	learnerTimes = 8
)

// reference returns an untrained network, the narrowest with learnerParameters or nearly so.
func (b *bench) reference() (*nn.Model, error) {
	for trunk := 16; ; trunk += 16 {
		model, err := nn.New(b.game.Rules, nn.Shape{Entity: 48, Trunk: trunk, Entry: 48}, b.seed.Rand())
		if err != nil || len(model.Weights) >= learnerParameters*97/100 {
			return model, err
		}
	}
}

// inference times the shipped model, or else the reference network, singly and in batches.
func (b *bench) inference() error {
	model, err := agents.LoadModel("", b.game.Rules)
	if err != nil {
		if model, err = b.reference(); err != nil {
			return err
		}
	}
	evaluator := model.Evaluator()
	var observations []*env.Observation
	for i := range len(b.observations) + inferenceBatch {
		observations = append(observations, &b.observations[i%len(b.observations)])
	}
	// In play an observation has just been written, so it is in the cache. Going
	// round a window of them that moves on slowly keeps them there too.
	measure := func(size, window int) (rate, gflops float64) {
		var evaluations, operations int
		rate = b.rate(b.each, func(round int) int {
			evaluator.Predict(observations[(round/window+round%window)%len(b.observations):][:size])
			evaluations, operations = evaluations+size, operations+evaluator.FLOPs()
			return size
		})
		return rate, rate * float64(operations) / float64(evaluations) / 1e9
	}
	b.Inferences, b.GFLOPS = measure(1, singleWindow)
	b.BatchedInferences, b.BatchedGFLOPS = measure(inferenceBatch, 1)
	b.Parameters, b.PeakGFLOPS, b.Instructions = len(model.Weights), nn.PeakGFLOPS(), nn.Instructions()
	return nil
}

// learning times whole PPO steps of the reference network, the optimiser included.
func (b *bench) learning() error {
	model, err := b.reference()
	if err != nil {
		return err
	}
	info := b.game.Scenario.Info()
	l, err := learner.New(model, learner.Settings{
		Batch: learnerBatch, Shards: 4, Workers: 1, MaxEntities: info.MaxEntities, MaxMenu: info.MaxMenu,
	})
	if err != nil {
		return err
	}
	rng := b.seed.Rand()
	samples := make([]*learner.Sample, len(b.observations))
	for i, obs := range b.observations {
		samples[i] = &learner.Sample{
			Observation: obs, Value: rng.Float32(), Entry: rng.IntN(len(obs.Links)),
			LogProb: -float32(math.Log(float64(len(obs.Links)))), Advantage: float32(rng.NormFloat64()),
		}
	}
	batch := make([]*learner.Sample, learnerBatch)
	b.LearnerParameters = len(model.Weights)
	// The optimiser's first 128 steps do five times over what it later does once in 256.
	// A short run would time little else.
	b.LearnerSamples = b.rate(learnerTimes*b.each, func(int) int {
		for i := range batch {
			batch[i] = samples[rng.IntN(len(samples))]
		}
		if err == nil {
			_, err = l.Step(batch, learner.Hyper{Rate: 1e-4, Clip: 0.2, Entropy: 0.05, ValueWeight: 1, Decay: 0.01})
		}
		return len(batch)
	})
	return err
}
