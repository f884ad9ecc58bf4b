package train

import (
	"context"
	"math"
	"math/rand/v2"
	"slices"

	"github.com/sandtable/sandtable/agents"
	"github.com/sandtable/sandtable/agents/nn"
	"github.com/sandtable/sandtable/agents/nn/learner"
	"github.com/sandtable/sandtable/env"
	"github.com/sandtable/sandtable/search"
	"github.com/sandtable/sandtable/train/internal/returns"
)

// An episode is the network's decisions in one game, in order.
type episode struct {
	// samples holds as many as seats does, and past that memory to use again.
	samples []*learner.Sample
	seats   []env.Seat
}

func (e *episode) next(seat env.Seat) *learner.Sample {
	if len(e.seats) == len(e.samples) {
		e.samples = append(e.samples, new(learner.Sample))
	}
	e.seats = append(e.seats, seat)
	return e.samples[len(e.seats)-1]
}

// finish turns each decision's estimate into its λ-return, and notes the difference as its advantage.
func (e *episode) finish(result env.Result, lambda float32, secrets bool) {
	targets := returns.New(result, lambda, secrets)
	for i, seat := range slices.Backward(e.seats) {
		sample := e.samples[i]
		target := targets.Back(seat, sample.Value)
		sample.Advantage, sample.Value = target-sample.Value, target
	}
}

// An actor is the network at play. It explores, and notes each decision in an
// episode. In self-play one actor takes both seats.
type actor struct {
	episode   *episode
	rng       *rand.Rand
	evaluator *nn.Evaluator
	// searcher is nil under PPO.
	searcher *search.Searcher
	budget   search.Budget
}

func newActor(model *nn.Model, rules *env.Rules, r config) *actor {
	if r.Method == PPO {
		return &actor{evaluator: model.Evaluator()}
	}
	settings := search.Settings{Method: search.Gumbel, Noise: true, ValueScale: float32(r.Search.ValueScale)}
	return &actor{
		searcher: search.New(rules, settings, func(env.Dice) search.Evaluator { return model.Judge() }),
		budget:   search.Budget{Simulations: r.Search.Simulations},
	}
}

func (s *actor) Start(_ context.Context, seating agents.Seating) error {
	if s.searcher != nil {
		s.searcher.Reset(seating.Seed)
	} else {
		s.rng = seating.Seed.Rand()
	}
	return nil
}

func (s *actor) End(context.Context, float64) error { return nil }
func (s *actor) Close() error                       { return nil }

func (s *actor) Act(ctx context.Context, decision agents.Decision) (agents.Choice, error) {
	sample := s.episode.next(decision.View.Seat())
	decision.View.Observe(&sample.Observation)
	if s.searcher != nil {
		result := s.searcher.Search(ctx, decision.View, s.budget)
		sample.Entry, sample.Value = result.Entry, result.Value
		sample.Policy = append(sample.Policy[:0], result.Policy...)
	} else {
		var logits []float32
		logits, sample.Value = s.evaluator.Evaluate(&sample.Observation)
		sample.Entry = nn.Draw(logits, s.rng)
		sample.LogProb = float32(math.Log(float64(logits[sample.Entry])))
	}
	return agents.Choice{Entry: sample.Entry}, nil
}
