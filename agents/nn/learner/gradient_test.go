package learner

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	vectors "gonum.org/v1/gonum/floats"

	"github.com/sandtable/sandtable/agents/nn"
	"github.com/sandtable/sandtable/agents/nn/internal/nntest"
	"github.com/sandtable/sandtable/env"
)

var (
	small = nn.Shape{Entity: 16, Trunk: 32, Entry: 16}
	hyper = Hyper{Rate: 3e-3, Clip: 0.2, Entropy: 0.07, ValueWeight: 0.8, Decay: 0.01}
	games = map[string]*env.Rules{
		"entities":      nntest.Rules(5, 7, 19),
		"no entities":   nntest.Rules(21, 0, 3),
		"entities only": nntest.Rules(0, 1, 0),
	}
)

func shaken(t testing.TB, rules *env.Rules, shape nn.Shape) *nn.Model {
	t.Helper()
	rng := rand.New(rand.NewPCG(1, 2))
	model, err := nn.New(rules, shape, rng)
	if err != nil {
		t.Fatal(err)
	}
	nntest.Shake(rng, model.Weights)
	return model
}

func newLearner(t testing.TB, model *nn.Model, s Settings) *Learner {
	t.Helper()
	l, err := New(model, s)
	if err != nil {
		t.Fatal(err)
	}
	return l
}

// ragged returns samples of up to 6 entities and 5 entries. Some of PPO's ratios
// are clipped, and some entities are twins, which tie in the pooled maximum.
func ragged(rng *rand.Rand, model *nn.Model, n int, targets bool) []*Sample {
	var batch []*Sample
	for i := range n {
		entries := 1 + rng.IntN(5)
		s := &Sample{
			Observation: nntest.Observation(rng, model.Features, i%7, entries),
			Value:       rng.Float32(), Settled: rng.Float32(), Entry: rng.IntN(entries), Advantage: float32(rng.NormFloat64()),
			LogProb: float32(0.3*rng.NormFloat64() - math.Log(float64(entries))),
		}
		if rows, width := s.Observation.Entities, len(model.Features.Entities); len(rows) > 2*width {
			copy(rows[:width], rows[width:])
		}
		if targets {
			s.Policy = make([]float32, entries)
			for range 4 {
				s.Policy[rng.IntN(entries)] += 0.25
			}
		}
		batch = append(batch, s)
	}
	return batch
}

// referenceTotals writes the losses out in the plainest way.
func referenceTotals(r nntest.Reference, batch []*Sample) (t totals) {
	for _, s := range batch {
		logProbs, _ := r.Evaluate(&s.Observation)
		v := r.EntryValue(&s.Observation, s.Entry)
		vectors.AddConst(-vectors.LogSumExp(logProbs), logProbs)
		for _, logProb := range logProbs {
			t.entropy -= float64(1-s.Settled) * math.Exp(logProb) * logProb
		}
		target := float64(s.Value)
		t.value += target*math.Log(target/v) + (1-target)*math.Log((1-target)/(1-v))
		for i, q := range s.Policy {
			if q > 0 {
				t.policy -= float64(q) * logProbs[i]
				t.kl += float64(q) * (math.Log(float64(q)) - logProbs[i])
			}
		}
		if len(s.Policy) == 0 {
			ratio, advantage := math.Exp(logProbs[s.Entry]-float64(s.LogProb)), float64(s.Advantage)
			t.policy -= min(ratio*advantage, max(0.8, min(ratio, 1.2))*advantage)
			t.kl += ratio - 1 - math.Log(ratio)
		}
	}
	return t
}

func TestGradientMatchesFiniteDifferences(t *testing.T) {
	for name, rules := range games {
		for method, targets := range map[string]bool{"ppo": false, "cross-entropy": true} {
			t.Run(name+"/"+method, func(t *testing.T) {
				rng := rand.New(rand.NewPCG(3, 4))
				model := shaken(t, rules, nn.Shape{Entity: 16, Trunk: 16, Entry: 16, EntryValues: !targets})
				l := newLearner(t, model, Settings{Batch: 20, Shards: 2, Workers: 1, MaxEntities: 6, MaxMenu: 5})
				// A larger batch first leaves stale rows behind the live ones.
				if _, err := l.Step(ragged(rng, model, 20, targets), hyper); err != nil {
					t.Fatal(err)
				}
				batch := ragged(rng, model, 7, targets)
				gradient, got, err := l.differentiate(batch, hyper)
				if err != nil {
					t.Fatal(err)
				}
				r := nntest.NewReference(l.layout, model.Weights)
				want := referenceTotals(r, batch)
				if !vectors.EqualApprox([]float64{got.policy, got.value, got.entropy, got.kl}, []float64{want.policy, want.value, want.entropy, want.kl}, 1e-5) {
					t.Errorf("losses %+v, want %+v", got, want)
				}
				for _, tensor := range l.layout.Tensors {
					checkSlopes(t, tensor.Name, r, batch, tensor.In(gradient))
				}
			})
		}
	}
}

func checkSlopes(t *testing.T, name string, r nntest.Reference, batch []*Sample, gradient []float32) {
	const step = 1e-7
	lossAt := func(i int, w float64) float64 {
		r[name][i] = w
		sum := referenceTotals(r, batch)
		return sum.policy + float64(hyper.ValueWeight)*sum.value - float64(hyper.Entropy)*sum.entropy
	}
	var largest float64
	for i, w := range r[name] {
		want := (lossAt(i, w+step) - lossAt(i, w-step)) / (2 * step)
		r[name][i], largest = w, max(largest, math.Abs(want))
		if !(math.Abs(float64(gradient[i])-want) < 2e-6+1e-4*math.Abs(want)) {
			t.Fatalf("%s[%d]: slope %v, want %v", name, i, gradient[i], want)
		}
	}
	if largest < 1e-4 {
		t.Errorf("%s has no slope to check", name)
	}
}

func TestAShardLargerThanTheGraphGivesTheSameGradient(t *testing.T) {
	const samples = 3*graphSamples - 5
	model := shaken(t, games["entities"], nn.Shape{Entity: 16, Trunk: 16, Entry: 16, EntryValues: true})
	batch := ragged(rand.New(rand.NewPCG(7, 8)), model, samples, false)
	var gradients [2][]float32
	var sums [2]totals
	for i, shards := range []int{1, 4} {
		var err error
		l := newLearner(t, model, Settings{Batch: samples, Shards: shards, Workers: 1, MaxEntities: 6, MaxMenu: 5})
		if gradients[i], sums[i], err = l.differentiate(batch, hyper); err != nil {
			t.Fatal(err)
		}
	}
	near := func(a, b float32) bool { return math.Abs(float64(a-b)) < 1e-4 }
	if !slices.EqualFunc(gradients[0], gradients[1], near) || math.Abs(sums[0].value-sums[1].value) > 1e-9 {
		t.Errorf("one shard and four differ, with the losses %+v", sums)
	}
}

func TestGraphAgreesWithInference(t *testing.T) {
	for name, rules := range games {
		model := shaken(t, rules, nn.Shape{Entity: 32, Trunk: 80, Entry: 48})
		l := newLearner(t, model, Settings{Batch: 1, Shards: 1, Workers: 1, MaxEntities: 6, MaxMenu: 5})
		evaluator := model.Evaluator()
		for _, s := range ragged(rand.New(rand.NewPCG(5, 6)), model, 30, false) {
			// With the evaluator's answers as targets, the graph has nothing to learn.
			logits, value := evaluator.Evaluate(&s.Observation)
			var sum float64
			for _, logit := range logits {
				sum += math.Exp(float64(logit))
			}
			for _, logit := range logits {
				s.Policy = append(s.Policy, float32(math.Exp(float64(logit))/sum))
			}
			s.Value = value
			losses, err := l.Step([]*Sample{s}, Hyper{ValueWeight: 1})
			if err != nil || losses.GradientNorm > 2e-5 {
				t.Fatalf("%s: %+v, %v", name, losses, err)
			}
		}
	}
}
