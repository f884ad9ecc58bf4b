//go:build unix

package coach

import (
	"context"
	"math"
	"os"
	"slices"
	"strconv"
	"syscall"
	"testing"
	"time"

	"gonum.org/v1/gonum/stat"

	"github.com/sandtable/sandtable/env"
)

// measure runs a measurement, which docs/coach.md describes, for each game.
func measure(t *testing.T, run func(t *testing.T, game env.Game, c *Coach, seed string, games int)) {
	games, err := strconv.Atoi(os.Getenv("SANDTABLE_GAMES"))
	if err != nil || games < 1 {
		t.Skip("SANDTABLE_GAMES is not set to a number of games")
	}
	for _, rules := range catalogue.All() {
		t.Run(rules.Name, func(t *testing.T) {
			game, c := open(rules.Name)
			run(t, game, c, "coach", games)
		})
	}
}

func cpuSeconds(work func()) float64 {
	var before, after syscall.Rusage
	check(syscall.Getrusage(syscall.RUSAGE_SELF, &before))
	work()
	check(syscall.Getrusage(syscall.RUSAGE_SELF, &after))
	return time.Duration(after.Utime.Nano() + after.Stime.Nano() - before.Utime.Nano() - before.Stime.Nano()).Seconds()
}

func TestMeasureLuck(t *testing.T) {
	measure(t, func(t *testing.T, game env.Game, _ *Coach, seed string, games int) {
		checkMeanLuck(t, game, seed, games)
	})
}

func TestMeasureTimes(t *testing.T) {
	measure(t, func(t *testing.T, game env.Game, c *Coach, seed string, games int) {
		var hints, reviews []float64
		play := selfPlay(game, "scripted", seed)
		for n := range games {
			record := play(n)
			reviews = append(reviews, cpuSeconds(func() { checkAccount(t, must(c.Review(t.Context(), record, ReviewOptions{Workers: 2}))) }))
			for _, state := range decisions(game.Rules, record, len(record.Entries)/10+1) {
				hints = append(hints, cpuSeconds(func() { must(c.Hint(t.Context(), state)) }))
			}
		}
		hint, _ := meanAndError(hints)
		review, _ := meanAndError(reviews)
		t.Logf("CPU-seconds, mean and most: a hint %.2f and %.2f, a review %.1f and %.1f", hint, slices.Max(hints), review, slices.Max(reviews))
	})
}

// blunder returns the entry of a record's first half at which a judge finds that
// a menu entry would lose most against the one played, and that menu entry.
func blunder(judge *Coach, record *env.Record) (at, entry int) {
	a, most, ctx := judge.newAnalyst(), 0.0, context.Background()
	e, opening := effort{trials: 24, certainSimulations: 200}, must(record.Game(judge.Rules)).Scenario.Info().Opening
	must(env.Walk(judge.Rules, record.Cut(len(record.Entries)/2+1), func(i int, state, _ env.State) error {
		if state.Menu() == 1 || i < opening {
			return nil
		}
		view := a.viewOf(state)
		played := a.option(ctx, view, moveOf(view, record.Entries[i].Action), e)
		for other := range view.Menu() {
			if loss := played.Chance - a.option(ctx, view, move{entry: other}, e).Chance; loss > most {
				at, entry, most = i, other, loss
			}
		}
		return nil
	}))
	return at, entry
}

// TestMeasureBlunders has the script's evaluation, which the review does not use,
// choose a blunder to plant in a game between bare policies.
func TestMeasureBlunders(t *testing.T) {
	measure(t, func(t *testing.T, game env.Game, c *Coach, seed string, games int) {
		play, policy := selfPlay(game, "neural:sims=0", seed), c.newAnalyst()
		for n := range games {
			record := play(n)
			at, entry := blunder(must(New(game.Rules, "mcts")), record)
			referee := must(env.Resume(game.Rules, record.Cut(at)))
			for check(referee.Step(entry)); referee.Seat() != env.Nobody; check(referee.Step(entry)) {
				entry, _ = policy.evaluate(referee.View(referee.Seat()), 0)
			}
			review := must(c.Review(t.Context(), recordOf(referee), ReviewOptions{}))
			planted := func(s Step) bool { return s.Entry == at }
			step := review.Steps[slices.IndexFunc(review.Steps, planted)]
			t.Logf("step %d, %q, costs %.3f: place %d among the costliest, where 0 is none", at+1, step.Action, step.Cost, slices.IndexFunc(review.Costliest, planted)+1)
		}
	})
}

// TestMeasureNoise weighs the same two options with two sets of dice.
func TestMeasureNoise(t *testing.T) {
	measure(t, func(t *testing.T, game env.Game, c *Coach, seed string, games int) {
		a, play := c.newAnalyst(), selfPlay(game, "scripted", seed)
		var gaps [2][]float64
		for n := range games {
			record := play(n)
			for _, state := range decisions(game.Rules, record, len(record.Entries)/15+1) {
				view := a.viewOf(state)
				options := a.options(t.Context(), view, quick)
				for i, e := range []effort{quick, thorough} {
					lead := func(k key) float64 {
						return a.worth(t.Context(), view, move{entry: options[0].Entry}, e, k) - a.worth(t.Context(), view, move{entry: options[1].Entry}, e, k)
					}
					gaps[i] = append(gaps[i], (lead(1)-lead(2))/math.Sqrt2)
				}
			}
		}
		t.Logf("the deviation of a cost from one set of dice to another: %.4f, and %.4f among the costliest", stat.StdDev(gaps[0], nil), stat.StdDev(gaps[1], nil))
	})
}
