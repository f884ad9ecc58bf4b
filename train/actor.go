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
	// explored lists the decisions that were drawn evenly from the menu, and not by the policy.
	explored []int
}

func (e *episode) next(seat env.Seat) *learner.Sample {
	if len(e.seats) == len(e.samples) {
		e.samples = append(e.samples, new(learner.Sample))
	}
	e.seats = append(e.seats, seat)
	return e.samples[len(e.seats)-1]
}

// trim lets go of the samples that a far longer game left behind. Otherwise every
// episode would in time hold the longest game that a scenario can draw.
func (e *episode) trim() {
	if kept := 2 * len(e.seats); len(e.samples) > kept {
		e.samples = slices.Delete(e.samples, kept, len(e.samples))
	}
}

// finish turns each decision's estimate into its λ-return, and notes the difference as its advantage.
func (e *episode) finish(result env.Result, lambda float32, secrets bool) {
	targets := returns.New(result, lambda, secrets)
	for i, seat := range slices.Backward(e.seats) {
		sample := e.samples[i]
		estimate, target := sample.Value, targets.Back(seat, sample.Value)
		sample.Advantage, sample.Value = target-estimate, target
		if slices.Contains(e.explored, i) {
			// The entry's own value learns from it, and the policy does not.
			targets.Cut(seat, estimate)
			sample.Advantage = 0
		}
	}
}

// An actor is the network at play. It explores, and notes each decision in an
// episode. In self-play one actor takes both seats.
type actor struct {
	episode *episode
	rng     *rand.Rand
	network nn.Predictor
	// seen is the latest observation, and asked is that as a batch for the network.
	seen  env.Observation
	asked [1]*env.Observation
	// searcher is nil under PPO.
	searcher *search.Searcher
	budget   search.Budget
	// explore is the chance that PPO's first decision of a game is drawn evenly from the menu.
	explore float64
}

func newActor(network nn.Predictor, rules *env.Rules, r config) *actor {
	if r.Method == PPO {
		return &actor{network: network, explore: r.PPO.Explore}
	}
	settings := search.Settings{Method: search.Gumbel, Noise: true, ValueScale: float32(r.Search.ValueScale)}
	return &actor{
		searcher: search.New(rules, settings, func(env.Dice) search.Evaluator { return nn.NewJudge(network) }),
		budget:   search.Budget{Simulations: r.Search.Simulations},
	}
}

func (a *actor) Start(_ context.Context, seating agents.Seating) error {
	if a.searcher != nil {
		a.searcher.Reset(seating.Seed)
	} else {
		a.rng = seating.Seed.Rand()
	}
	return nil
}

func (a *actor) End(context.Context, float64) error { return nil }
func (a *actor) Close() error                       { return nil }

func (a *actor) Act(ctx context.Context, decision agents.Decision) (agents.Choice, error) {
	sample := a.episode.next(decision.View.Seat())
	// A game writes an observation piece by piece, which is slow in a sample's cold memory.
	decision.View.Observe(&a.seen)
	obs := &sample.Observation
	obs.Globals = append(obs.Globals[:0], a.seen.Globals...)
	obs.Entities = append(obs.Entities[:0], a.seen.Entities...)
	obs.Menu = append(obs.Menu[:0], a.seen.Menu...)
	obs.Links = append(obs.Links[:0], a.seen.Links...)
	if a.searcher != nil {
		result := a.searcher.Search(ctx, decision.View, a.budget)
		sample.Entry, sample.Value = result.Entry, result.Value
		sample.Policy = append(sample.Policy[:0], result.Policy...)
	} else {
		a.asked[0] = &a.seen
		logits, values := a.network.Predict(a.asked[:])
		sample.Entry, sample.Value = nn.Draw(logits[0], a.rng), values[0]
		if a.explores() {
			sample.Entry = a.rng.IntN(len(obs.Links))
		}
		sample.LogProb = float32(math.Log(float64(max(logits[0][sample.Entry], leastChance))))
	}
	return agents.Choice{Entry: sample.Entry}, nil
}

const (
	// The chance to explore has halved after so many decisions of a game. Most of it falls on
	// the openings, which the policy soon stops varying and whose values would then go wrong.
	exploreHalving = 4
	// leastChance keeps the logarithm of an explored entry's chance finite.
	leastChance = 1e-20
)

// explores reports whether the latest decision is to be drawn evenly from the menu, and notes it if so.
func (a *actor) explores() bool {
	decision := len(a.episode.seats) - 1
	if a.explore == 0 || a.rng.Float64() >= a.explore/(1+float64(decision)/exploreHalving) {
		return false
	}
	a.episode.explored = append(a.episode.explored, decision)
	return true
}
