package learner

import (
	"bytes"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"gonum.org/v1/gonum/stat/distuv"

	"github.com/sandtable/sandtable/agents/nn"
	"github.com/sandtable/sandtable/agents/nn/internal/nntest"
	"github.com/sandtable/sandtable/env"
)

var settings = Settings{Batch: 32, Shards: 5, Workers: 1, MaxEntities: 6, MaxMenu: 5}

// train takes the numbered steps, each on a batch that depends only on its number.
func train(t *testing.T, l *Learner, from, to int) {
	t.Helper()
	for step := from; step < to; step++ {
		rng := rand.New(rand.NewPCG(7, uint64(step)))
		if _, err := l.Step(ragged(rng, l.model, 1+rng.IntN(32), step%2 == 0), hyper); err != nil {
			t.Fatal(err)
		}
	}
}

func TestWorkersDoNotChangeTheWeights(t *testing.T) {
	var want []float32
	for _, workers := range []int{1, 2, 3, 8} {
		model, s := shaken(t, games["entities"], small), settings
		s.Workers = workers
		train(t, newLearner(t, model, s), 0, 20)
		if want == nil {
			want = model.Weights
		}
		if !slices.Equal(model.Weights, want) {
			t.Errorf("%d workers give other weights than one", workers)
		}
	}
}

func TestResumeIsExact(t *testing.T) {
	model := shaken(t, games["entities"], small)
	l := newLearner(t, model, settings)
	train(t, l, 0, 10)
	state, resumed, forgetful := l.State(), model.Clone(), model.Clone()
	l.Mark()
	train(t, l, 30, 40)
	l.Rewind()
	train(t, l, 10, 20)

	again := newLearner(t, resumed, settings)
	if err := again.Restore(state); err != nil {
		t.Fatal(err)
	}
	train(t, again, 10, 20)
	train(t, newLearner(t, forgetful, settings), 10, 20)
	if !slices.Equal(resumed.Weights, model.Weights) || !bytes.Equal(again.State(), l.State()) {
		t.Error("the resumed run differs")
	}
	if slices.Equal(forgetful.Weights, model.Weights) {
		t.Error("the optimiser's state makes no difference")
	}
}

func TestRestoreRefusesBadState(t *testing.T) {
	l := newLearner(t, shaken(t, games["entities"], small), settings)
	train(t, l, 0, 1)
	good := l.State()
	flipped := slices.Clone(good)
	flipped[100] ^= 1
	for _, c := range []struct {
		state []byte
		want  string
	}{
		{nil, "not an optimiser's state"},
		{good[:9], "damaged"},
		{good[:len(good)-8], "damaged"},
		{flipped, "damaged"},
		{newLearner(t, shaken(t, games["no entities"], small), settings).State(), "another shape"},
	} {
		if err := l.Restore(c.state); err == nil || !strings.Contains(err.Error(), c.want) || !bytes.Equal(l.State(), good) {
			t.Errorf("got %v, want %q and no change", err, c.want)
		}
	}
}

func TestFirstStepsAreClippedAdamW(t *testing.T) {
	model := shaken(t, games["entities"], small)
	l := newLearner(t, model, settings)
	mean, square := make([]float64, len(model.Weights)), make([]float64, len(model.Weights))
	for i, valueWeight := range []float32{50, 0.1, 50} {
		h := Hyper{Rate: 0.01, Decay: 0.5, ValueWeight: valueWeight}
		batch := ragged(rand.New(rand.NewPCG(8, uint64(i))), model, 32, true)
		gradient, _, _ := l.differentiate(batch, h)
		gradient, before := slices.Clone(gradient), slices.Clone(model.Weights)
		losses, err := l.Step(batch, h)
		if err != nil || losses.GradientNorm > 1 != (valueWeight > 1) {
			t.Fatalf("step %d should be clipped only for a heavy value: %+v, %v", i, losses, err)
		}
		for j, sum := range gradient {
			g := float64(sum / 32 / max(losses.GradientNorm, 1))
			mean[j], square[j] = 0.9*mean[j]+0.1*g, 0.99*square[j]+0.01*g*g
			m, v := mean[j]/(1-math.Pow(0.9, float64(i+1))), square[j]/(1-math.Pow(0.99, float64(i+1)))
			want := float64(before[j])*(1-0.01*0.5) - 0.01*m/(math.Sqrt(v)+epsilon)
			if math.Abs(float64(model.Weights[j])-want) > 1e-6 {
				t.Fatalf("step %d, weight %d: %v, want %v", i, j, model.Weights[j], want)
			}
		}
	}
}

func TestBadBatchesChangeNothing(t *testing.T) {
	nan, inf := float32(math.NaN()), float32(math.Inf(1))
	model := shaken(t, games["entities"], small)
	l := newLearner(t, model, settings)
	train(t, l, 0, 2)
	weights, state := slices.Clone(model.Weights), l.State()
	refused := func(batch []*Sample, h Hyper, want string) {
		t.Helper()
		if _, err := l.Step(batch, h); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
		if !slices.Equal(model.Weights, weights) || !bytes.Equal(l.State(), state) {
			t.Fatalf("%s: the learner changed", want)
		}
	}
	rng := rand.New(rand.NewPCG(9, 10))
	for _, c := range []struct {
		spoil func(*Sample)
		want  string
	}{
		{func(s *Sample) { s.Observation.Globals[1] = nan }, "NaN"},
		{func(s *Sample) { s.Observation.Entities[8] = nan }, "NaN"},
		{func(s *Sample) { s.Observation.Entities[8] = -inf }, "NaN"},
		{func(s *Sample) { s.Observation.Menu[2] = inf }, "NaN"},
		{func(s *Sample) { s.Observation.Globals = nil }, "sample 3: 0 globals"},
		{func(s *Sample) { s.Observation.Entities = s.Observation.Entities[1:] }, "entity values"},
		{func(s *Sample) { s.Observation.Menu = nil }, "menu values"},
		{func(s *Sample) { s.Observation = nntest.Observation(rng, model.Features, 7, 2) }, "7 entities"},
		{func(s *Sample) { s.Observation = nntest.Observation(rng, model.Features, 2, 6) }, "6 menu entries"},
		{func(s *Sample) { s.Observation = nntest.Observation(rng, model.Features, 2, 0) }, "0 menu entries"},
		{func(s *Sample) { s.Observation.Links[0].Target = 3 }, "links"},
		{func(s *Sample) { s.Observation.Links[0].Actor = -2 }, "links"},
		{func(s *Sample) { s.Value = -1 }, "value -1"},
		{func(s *Sample) { s.Entry = 2 }, "entry 2"},
		{func(s *Sample) { s.Advantage = nan }, "advantage NaN"},
		{func(s *Sample) { s.Policy = []float32{1} }, "policy of 1"},
		{func(s *Sample) { s.Policy = []float32{1, 1} }, "sums to 2"},
		{func(s *Sample) { s.Policy = []float32{2, -1} }, "negative"},
	} {
		s := &Sample{Observation: nntest.Observation(rng, model.Features, 3, 2)}
		c.spoil(s)
		refused(append(ragged(rng, model, 3, false), s), hyper, c.want)
	}
	refused(nil, hyper, "batch of 0")
	refused(ragged(rng, model, 33, false), hyper, "batch of 33")
	refused([]*Sample{nil}, hyper, "nil")
	refused(ragged(rng, model, 3, false), Hyper{Rate: nan}, "rate")
	refused(ragged(rng, model, 3, false), Hyper{Clip: -1}, "clip")

	// Nothing of the bad batches lingers in the graph.
	clean := shaken(t, games["entities"], small)
	train(t, newLearner(t, clean, settings), 0, 6)
	train(t, l, 2, 6)
	if !slices.Equal(model.Weights, clean.Weights) {
		t.Error("refused batches changed later steps")
	}
	model.Weights, weights, state = clean.Weights, clean.Weights, l.State()
	refused(ragged(rng, model, 3, false), hyper, "replaced")
}

func TestNewRefusesBadSettings(t *testing.T) {
	model := shaken(t, games["entities"], small)
	for _, s := range []Settings{{}, {1, 0, 1, 1, 1}, {1, 1, 1, -1, 1}, {1 << 20, 1, 1, 1 << 20, 1}} {
		if _, err := New(model, s); err == nil {
			t.Errorf("%+v was accepted", s)
		}
	}
}

func TestWidelySpreadLogitsStayFinite(t *testing.T) {
	model := shaken(t, games["entities"], small)
	for i := range model.Weights {
		model.Weights[i] *= 8
	}
	train(t, newLearner(t, model, settings), 0, 4)
}

// The best entry is the one whose target has the largest second feature, which
// only the links reveal. The value is whether the first global is positive.
func TestPPOLearnsThroughLinks(t *testing.T) {
	rng := rand.New(rand.NewPCG(11, 12))
	model, err := nn.New(nntest.Rules(3, 4, 3), small, rng)
	if err != nil {
		t.Fatal(err)
	}
	l, evaluator := newLearner(t, model, settings), model.Evaluator()
	var right float32
	var losses Losses
	for range 400 {
		var batch []*Sample
		right = 0
		for range 32 {
			s, best := &Sample{Observation: nntest.Observation(rng, model.Features, 4, 4)}, rng.IntN(4)
			for i := range s.Observation.Links {
				s.Observation.Links[i] = env.Link{Actor: env.NoEntity, Target: int32(3 - i)}
			}
			s.Observation.Entities[(3-best)*4+1] = 1.5
			if s.Observation.Globals[0] = -0.5; rng.IntN(2) == 0 {
				s.Observation.Globals[0], s.Value = 0.5, 1
			}
			logits, _ := evaluator.Evaluate(&s.Observation)
			var policy objective
			policy.softmax(logits)
			s.Entry = int(distuv.NewCategorical(policy.probabilities, rng).Rand())
			s.LogProb = float32(math.Log(policy.probabilities[s.Entry]))
			if s.Advantage = -float32(policy.probabilities[best]); s.Entry == best {
				s.Advantage++
			}
			if logits[best] == slices.Max(logits) {
				right++
			}
			batch = append(batch, s)
		}
		if losses, err = l.Step(batch, hyper); err != nil {
			t.Fatal(err)
		}
	}
	if right < 30 || losses.Value > 0.05 {
		t.Errorf("%v of 32 right, with %+v", right, losses)
	}
}
