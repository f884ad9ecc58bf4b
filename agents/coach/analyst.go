package coach

import (
	"context"
	"encoding/binary"
	"slices"

	"github.com/sandtable/sandtable/env"
	"github.com/sandtable/sandtable/search"
)

const (
	// horizon is how many decisions a look ahead follows the evaluator's policy for.
	horizon = 6
	// trust is the weight that a look ahead gives to what follows a position, against
	// the position's own value. The blend evens out the evaluator's errors.
	trust = 0.75
	// fewestTrials is the least with which a look ahead goes on: a die's faces.
	fewestTrials = 6
)

// An analyst values positions and moves, as seat 0's expected score, on one
// goroutine. Each figure depends only on its arguments.
type analyst struct {
	rules     *env.Rules
	evaluator search.Evaluator
	// dice are the evaluator's.
	dice     stream
	searcher *search.Searcher
	// fans has one for each decision of a look ahead.
	fans [horizon + 1]*fan
}

func (c *Coach) newAnalyst() *analyst {
	a := &analyst{rules: c.Rules, dice: newStream()}
	a.searcher = search.New(c.Rules, search.Settings{Method: search.Gumbel}, c.Evaluator)
	a.evaluator = c.Evaluator(env.RandomDice(a.dice.Rand))
	for i := range a.fans {
		a.fans[i] = newFan()
	}
	return a
}

// certain reports whether the game has neither dice nor secrets. Search is then
// free of noise, and sees tactics that an evaluator misses.
func (a *analyst) certain() bool { return !a.rules.Dice && !a.rules.Secrets }

// evaluate returns the evaluator's favourite entry and its value, or the result.
func (a *analyst) evaluate(state env.State, k key) (favourite int, value float64) {
	if state.Seat() == env.Nobody {
		return 0, state.Result().Scores[0]
	}
	a.dice.restart(k)
	logits, own := a.evaluator.Evaluate(state)
	return slices.Index(logits, slices.Max(logits)), env.ScoreFor(state.Seat(), float64(own))
}

func (a *analyst) search(ctx context.Context, view env.State, simulations int, k key) search.Result {
	var seed env.Seed
	binary.LittleEndian.PutUint64(seed[:], uint64(k))
	a.searcher.Reset(seed)
	return a.searcher.Search(ctx, view, search.Budget{Simulations: simulations})
}

// value returns what a position is worth. One without a choice is worth the mean of its outcomes.
func (a *analyst) value(ctx context.Context, state env.State, e effort, k key) float64 {
	switch entries := state.Menu(); {
	case entries > 0 && a.certain():
		return env.ScoreFor(state.Seat(), float64(a.search(ctx, state, e.certainSimulations, k).Value))
	case entries == 1:
		mean, _ := a.expectation(state, move{}, e, k)
		return mean
	}
	_, value := a.evaluate(state, k)
	return value
}

// expectation returns the mean and the variance of the value after a move's dice.
func (a *analyst) expectation(state env.State, m move, e effort, k key) (mean, variance float64) {
	return a.moments(a.fans[0].roll(state, m, e.trials, k), k)
}

// moments returns the mean and the variance of the outcomes' values.
func (a *analyst) moments(outcomes []outcome, k key) (mean, variance float64) {
	var squares float64
	for i, o := range outcomes {
		_, value := a.evaluate(o.state, k.child(i))
		mean += o.chance * value
		squares += o.chance * value * value
	}
	return mean, max(squares-mean*mean, 0)
}

// worth returns what a move is worth, for all that the deciding seat knows.
func (a *analyst) worth(ctx context.Context, view env.State, m move, e effort, k key) float64 {
	if a.certain() {
		return a.value(ctx, a.fans[0].roll(view, m, 1, k)[0].state, e, k)
	}
	return a.lookAhead(view, view.Seat(), m, 0, e.trials, k)
}

// lookAhead values a move by playing on from each outcome, with its share of the
// trials. Unlike a search it takes no maximum, which would flatter a move with
// many outcomes of a few trials each. The viewer never learns the other's secrets.
func (a *analyst) lookAhead(state env.State, viewer env.Seat, m move, depth, trials int, k key) (mean float64) {
	var outcomes []outcome
	if a.rules.Secrets && state.Seat() == viewer {
		outcomes = a.fans[depth].sample(state, viewer, m, trials, k)
	} else {
		outcomes = a.fans[depth].roll(state, m, trials, k)
	}
	for i, o := range outcomes {
		favourite, value := a.evaluate(o.state, k.child(i))
		share := int(o.chance*float64(trials) + 0.5)
		if depth < horizon && share >= fewestTrials && o.state.Seat() != env.Nobody {
			value += trust * (a.lookAhead(o.state, viewer, move{entry: favourite}, depth+1, share, k.child(i)) - value)
		}
		mean += o.chance * value
	}
	return mean
}
