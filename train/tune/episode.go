package tune

import (
	"context"
	"math"
	"math/rand/v2"
	"slices"

	"github.com/sandtable/sandtable/agents/script"
	"github.com/sandtable/sandtable/env"
	"github.com/sandtable/sandtable/train/internal/returns"
)

// An episode is one game of a script against itself, as tuning needs it.
type episode struct {
	script.Scorer
	steps []step
	// contrasts has a row a step: the chosen entry's terms less their mean under
	// the policy. positions has the evaluation's terms.
	contrasts, positions []float32
	result               env.Result
	secrets              bool
	unnormalised         []float64
}

type step struct {
	seat env.Seat
	// value is the evaluation's. logProb is the choice's log probability less its
	// mean, the gradient's term for entropy.
	value, logProb float64
}

func (e *episode) play(ctx context.Context, game env.Game, deal env.Deal, w script.Weights) error {
	e.Weights, e.secrets = w, game.Rules.Secrets
	e.steps, e.contrasts, e.positions = e.steps[:0], e.contrasts[:0], e.positions[:0]
	referee, rng := env.NewReferee(game, deal, env.Options{}), deal.Agents[0].Rand()
	for seat := referee.Seat(); seat != env.Nobody && ctx.Err() == nil; seat = referee.Seat() {
		view := referee.View(seat)
		entry, logProb := e.sample(e.Score(view), rng)
		e.steps = append(e.steps, step{seat, float64(e.Value(view)), logProb})
		e.positions = append(e.positions, e.EvaluationTerms...)
		if err := referee.Step(entry); err != nil {
			return err
		}
	}
	if ctx.Err() == nil {
		e.result = referee.Result()
	}
	return ctx.Err()
}

// sample draws an entry from the softmax of the scores, and notes its contrast.
func (e *episode) sample(scores []float32, rng *rand.Rand) (entry int, logProb float64) {
	top, sum := scores[script.Best(scores)], 0.0
	e.unnormalised = e.unnormalised[:0]
	for i, score := range scores {
		weight := math.Exp(float64(score - top))
		e.unnormalised = append(e.unnormalised, weight)
		sum += weight
		if rng.Float64()*sum < weight {
			entry = i
		}
	}
	n := len(e.Menu)
	e.contrasts = append(e.contrasts, e.MenuTerms[entry*n:][:n]...)
	contrast := e.contrasts[len(e.contrasts)-n:]
	logProb = float64(scores[entry])
	for i, weight := range e.unnormalised {
		logProb -= weight / sum * float64(scores[i])
		share := float32(weight / sum)
		for j, term := range e.MenuTerms[i*n:][:n] {
			contrast[j] -= share * term
		}
	}
	return entry, logProb
}

// advantages returns each step's λ-return less its value, for its seat.
func (e *episode) advantages(lambda float64) []float64 {
	advantages := make([]float64, len(e.steps))
	targets := returns.New(e.result, lambda, e.secrets)
	for i, step := range slices.Backward(e.steps) {
		advantages[i] = targets.Back(step.seat, step.value) - step.value
	}
	return advantages
}
