package coach

import (
	"context"
	"fmt"
	"math"

	"github.com/sandtable/sandtable/env"
	"github.com/sandtable/sandtable/search"
)

// A network's value can be far out in a position unlike those that it learned from. So a hint
// plays its options to the end a few times and, if the results belie the value, many times.

const (
	// confirmations is how many more playouts than the check's settle a doubt.
	confirmations = 8
	// A gap between chance and playouts counts from so many standard errors.
	suspectGap, provenGap = 2.5, 2
	// decisionsEach is the decisions that a playout may take on average. Long games get fewer playouts.
	decisionsEach = 250
	// leastVariance keeps a few playouts from contradicting a chance that is near 0 or 1.
	leastVariance = 0.05
)

// check holds the options' chances against playouts, and corrects them where those are clearly
// other. It changes nothing if ctx ends.
func (a *analyst) check(ctx context.Context, view env.State, options []Option, playouts int) {
	if _, isNetwork := a.evaluator.(search.BatchEvaluator); !isNetwork || a.certain() || playouts == 0 {
		return
	}
	k := key(view.Hash())
	scores, played := a.playOut(ctx, view, options, playouts, k.child(-1))
	suspect := false
	for i, o := range options {
		suspect = suspect || math.Abs(scores[i]-o.Chance) > suspectGap*standardError(o.Chance, played)
	}
	if !suspect {
		return
	}
	// Fresh dice, or the luck that raised the doubt would confirm it.
	scores, played = a.playOut(ctx, view, options, confirmations*playouts, k.child(-2))
	if ctx.Err() == nil {
		correct(options, scores, played)
	}
}

func standardError(chance float64, playouts int) float64 {
	return math.Sqrt(max(chance*(1-chance), leastVariance) / float64(playouts))
}

// correct moves the chances to the playouts' scores. The value knows small differences between options
// better than playouts do, so all move together, and one moves alone only by a gap that is proven.
func correct(options []Option, scores []float64, playouts int) {
	var shared, mean float64
	for i, o := range options {
		shared += (scores[i] - o.Chance) / float64(len(options))
		mean += o.Chance / float64(len(options))
	}
	noise := provenGap * standardError(mean, playouts)
	if math.Abs(shared) < noise {
		shared = 0
	}
	for i := range options {
		o, shift := &options[i], shared
		if own := scores[i] - o.Chance; math.Abs(own-shared) > noise {
			shift = own
		}
		if shift != 0 {
			o.Chance, o.Playouts = min(max(o.Chance+shift, 0), 1), playouts
		}
	}
	sortByChance(options)
}

func (o *Option) playoutReason() string {
	return fmt.Sprintf("the AI misjudged this position, so its chance is from playing it out %d times", o.Playouts)
}

// playOut returns each option's mean score over up to so many games, all on the same dice, and how many that was.
func (a *analyst) playOut(ctx context.Context, view env.State, options []Option, most int, k key) (scores []float64, played int) {
	scores = make([]float64, len(options))
	var state env.State
	dice := newStream()
	for left := most * len(options) * decisionsEach; played < most && left > 0 && ctx.Err() == nil; played++ {
		for i, o := range options {
			state = view.Copy(state)
			rng := dice.restart(k.child(played))
			if a.rules.Secrets {
				state.(env.Secretive).Sample(rng)
			}
			score, decisions := a.finish(ctx, state, move{entry: o.Entry}, env.RandomDice(rng))
			scores[i] += env.ScoreFor(view.Seat(), score)
			left -= decisions
		}
	}
	played = max(played, 1)
	for i := range scores {
		scores[i] /= float64(played)
	}
	return scores, played
}

// finish makes a move and then the evaluator's favourites, and returns seat 0's score.
func (a *analyst) finish(ctx context.Context, state env.State, m move, dice env.Dice) (score float64, decisions int) {
	for decisions < maxPlayoutSteps && ctx.Err() == nil {
		m.play(state, dice)
		decisions++
		if m.entry, score = a.evaluate(state, 0); state.Seat() == env.Nobody {
			break
		}
	}
	return score, decisions
}
