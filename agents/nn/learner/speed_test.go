package learner_test

import (
	"math"
	"slices"
	"testing"
	"time"

	"github.com/sandtable/sandtable/agents"
	"github.com/sandtable/sandtable/agents/nn"
	"github.com/sandtable/sandtable/agents/nn/learner"
	"github.com/sandtable/sandtable/env"
	"github.com/sandtable/sandtable/env/games"
)

// These benchmarks are for profiles. The bench command gives the figures, in CPU time.

// eachGame gives each shipped model with the decisions of some games that it played.
func eachGame(b *testing.B, run func(b *testing.B, game env.Game, model *nn.Model, samples []*learner.Sample)) {
	for _, rules := range games.New().All() {
		b.Run(rules.Name, func(b *testing.B) {
			game, err := games.New().Open(rules.Name, nil)
			if err != nil {
				b.Fatal(err)
			}
			model, err := agents.LoadModel("", game.Rules)
			if err != nil {
				b.Fatal(err)
			}
			var samples []*learner.Sample
			evaluator, rng := model.Evaluator(), env.Seed{}.Rand()
			for n := 0; len(samples) < 2048; n++ {
				for referee := env.NewReferee(game, env.Seed{}.Deal(n), env.Options{}); referee.Seat() != env.Nobody; {
					s := &learner.Sample{Value: rng.Float32(), Advantage: float32(rng.NormFloat64())}
					referee.View(referee.Seat()).Observe(&s.Observation)
					logits, _ := evaluator.Evaluate(&s.Observation)
					s.Entry = nn.Draw(logits, rng)
					s.LogProb = float32(math.Log(float64(logits[s.Entry])))
					samples = append(samples, s)
					if err := referee.Step(s.Entry); err != nil {
						b.Fatal(err)
					}
				}
			}
			rng.Shuffle(len(samples), func(i, j int) { samples[i], samples[j] = samples[j], samples[i] })
			run(b, game, model, samples[:2048])
		})
	}
}

// fastest returns the nanoseconds of the quickest round, which other work on the machine spoils least.
func fastest(b *testing.B, run func(round int)) float64 {
	best := math.Inf(1)
	for round := 0; b.Loop(); round++ {
		start := time.Now()
		run(round)
		best = min(best, float64(time.Since(start)))
	}
	return best
}

func BenchmarkEvaluate(b *testing.B) { benchmarkPredict(b, 1) }
func BenchmarkPredict(b *testing.B)  { benchmarkPredict(b, 64) }

func benchmarkPredict(b *testing.B, size int) {
	eachGame(b, func(b *testing.B, _ env.Game, model *nn.Model, samples []*learner.Sample) {
		var observations []*env.Observation
		for _, s := range samples[:64] {
			observations = append(observations, &s.Observation)
		}
		evaluator, flops := model.Evaluator(), 0
		best := fastest(b, func(int) {
			flops = 0
			for batch := range slices.Chunk(observations, size) {
				evaluator.Predict(batch)
				flops += evaluator.FLOPs()
			}
		})
		b.ReportMetric(best/float64(len(observations)), "ns/position")
		b.ReportMetric(float64(flops)/best, "GFLOP/s")
	})
}

func BenchmarkStep(b *testing.B) {
	const size = 512
	eachGame(b, func(b *testing.B, game env.Game, model *nn.Model, samples []*learner.Sample) {
		info := game.Scenario.Info()
		l, err := learner.New(model, learner.Settings{
			Batch: size, Shards: 4, Workers: 1, MaxEntities: info.MaxEntities, MaxMenu: info.MaxMenu,
		})
		hyper := learner.Hyper{Rate: 1e-5, Clip: 0.2, Entropy: 0.05, ValueWeight: 8}
		// The optimiser's first steps cost more than the rest.
		for i := 0; i < 256 && err == nil; i++ {
			_, err = l.Step(samples[i:i+8], hyper)
		}
		best := fastest(b, func(round int) {
			if err == nil {
				_, err = l.Step(samples[round*size%len(samples):][:size], hyper)
			}
		})
		if err != nil {
			b.Fatal(err)
		}
		b.ReportMetric(best/size, "ns/sample")
	})
}
