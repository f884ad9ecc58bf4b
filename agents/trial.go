package agents

import (
	"context"
	"math"
	"math/rand/v2"

	"github.com/sandtable/sandtable/env"
)

// A trial is one game of a script against itself, as tuning needs it.
type trial struct {
	scorer
	steps []trialStep
	// contrasts has a row a step: the chosen entry's terms less their mean under
	// the policy. positions has the evaluation's terms.
	contrasts, positions []float32
	result               env.Result
	secrets              bool
	chances              []float64
}

type trialStep struct {
	seat env.Seat
	// value is the evaluation's. surprise is the choice's log probability less its
	// mean, the gradient's term for entropy.
	value, surprise float64
}

func (t *trial) play(ctx context.Context, game env.Game, deal env.Deal, w weights) error {
	t.weights, t.steps, t.contrasts, t.positions = w, t.steps[:0], t.contrasts[:0], t.positions[:0]
	t.secrets = game.Rules.Secrets
	referee, rng := env.NewReferee(game, deal, env.Options{}), deal.Agents[0].Rand()
	for seat := referee.Seat(); seat != env.Nobody && ctx.Err() == nil; seat = referee.Seat() {
		view := referee.View(seat)
		entry, surprise := t.sample(t.score(view), rng)
		t.steps = append(t.steps, trialStep{seat, float64(t.value(view)), surprise})
		t.positions = append(t.positions, t.row...)
		if err := referee.Step(entry); err != nil {
			return err
		}
	}
	if ctx.Err() == nil {
		t.result = referee.Result()
	}
	return ctx.Err()
}

// sample draws an entry from the softmax of the scores, and notes its contrast.
func (t *trial) sample(scores []float32, rng *rand.Rand) (entry int, surprise float64) {
	top, sum := scores[best(scores)], 0.0
	t.chances = t.chances[:0]
	for i, score := range scores {
		chance := math.Exp(float64(score - top))
		t.chances = append(t.chances, chance)
		if sum += chance; rng.Float64()*sum < chance {
			entry = i
		}
	}
	n := len(t.menu)
	t.contrasts = append(t.contrasts, t.rows[entry*n:][:n]...)
	contrast := t.contrasts[len(t.contrasts)-n:]
	surprise = float64(scores[entry])
	for i, chance := range t.chances {
		surprise -= chance / sum * float64(scores[i])
		share := float32(chance / sum)
		for j, term := range t.rows[i*n:][:n] {
			contrast[j] -= share * term
		}
	}
	return entry, surprise
}

// advantages returns each step's lambda-return less its value, for its seat.
// Where there are secrets, the other seat's values are no part of a return.
func (t *trial) advantages(lambda float64) []float64 {
	advantages := make([]float64, len(t.steps))
	ahead := t.result.Scores
	for i := len(t.steps) - 1; i >= 0; i-- {
		step := t.steps[i]
		advantages[i] = ahead[step.seat] - step.value
		ahead[step.seat] -= (1 - lambda) * advantages[i]
		if !t.secrets {
			ahead[step.seat.Other()] = 1 - ahead[step.seat]
		}
	}
	return advantages
}
