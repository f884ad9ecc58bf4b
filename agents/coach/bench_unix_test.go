//go:build unix

package coach

import (
	"context"
	"math"
	"slices"
	"syscall"
	"testing"
	"time"

	"gonum.org/v1/gonum/stat"

	"github.com/sandtable/sandtable/env"
)

// eachGame runs a benchmark for each rule set. An iteration is a game, so -benchtime Nx plays N.
func eachGame(b *testing.B, run func(b *testing.B, game env.Game, c *Coach)) {
	for _, rules := range catalogue.All() {
		b.Run(rules.Name, func(b *testing.B) {
			game, c := open(rules.Name)
			run(b, game, c)
		})
	}
}

const benchSeed = "coach"

func cpuSeconds(work func()) float64 {
	var before, after syscall.Rusage
	check(syscall.Getrusage(syscall.RUSAGE_SELF, &before))
	work()
	check(syscall.Getrusage(syscall.RUSAGE_SELF, &after))
	return time.Duration(after.Utime.Nano() + after.Stime.Nano() - before.Utime.Nano() - before.Stime.Nano()).Seconds()
}

// BenchmarkLuck gives the mean luck between bare policies, with the model's values and with wrong ones.
func BenchmarkLuck(b *testing.B) {
	eachGame(b, func(b *testing.B, game env.Game, c *Coach) {
		play, coaches := selfPlay(game, "neural:sims=0", benchSeed), map[string]*Coach{"": c, "misled-": misled(c)}
		lucks := map[string][]float64{}
		for n := 0; b.Loop(); n++ {
			record := play(n)
			for name, c := range coaches {
				lucks[name] = append(lucks[name], must(c.Luck(b.Context(), record)))
			}
		}
		for name := range coaches {
			mean, standardError := meanAndError(lucks[name])
			b.ReportMetric(mean, name+"luck")
			b.ReportMetric(standardError, name+"standard-error")
		}
	})
}

func BenchmarkTimes(b *testing.B) {
	const hintsPerGame = 10
	eachGame(b, func(b *testing.B, game env.Game, c *Coach) {
		var hints, reviews []float64
		play := selfPlay(game, "scripted", benchSeed)
		for n := 0; b.Loop(); n++ {
			record := play(n)
			review := func() { must(c.Review(b.Context(), record, ReviewOptions{Workers: 2})) }
			reviews = append(reviews, cpuSeconds(review))
			for _, state := range decisions(game.Rules, record, len(record.Entries)/hintsPerGame+1) {
				hints = append(hints, cpuSeconds(func() { must(c.Hint(b.Context(), state)) }))
			}
		}
		for name, seconds := range map[string][]float64{"hint": hints, "review": reviews} {
			b.ReportMetric(stat.Mean(seconds, nil), "cpu-s/"+name)
			b.ReportMetric(slices.Max(seconds), "cpu-s/longest-"+name)
		}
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

// BenchmarkBlunders has the script's evaluation, which the review does not use, choose a blunder to
// plant in a game between bare policies. It gives the shares that the review lists, and lists first.
func BenchmarkBlunders(b *testing.B) {
	eachGame(b, func(b *testing.B, game env.Game, c *Coach) {
		play, policy := selfPlay(game, "neural:sims=0", benchSeed), c.newAnalyst()
		var listed, first float64
		for n := 0; b.Loop(); n++ {
			record := play(n)
			at, entry := blunder(must(New(game.Rules, "mcts")), record)
			referee := must(env.Resume(game.Rules, record.Cut(at)))
			for check(referee.Step(entry)); referee.Seat() != env.Nobody; check(referee.Step(entry)) {
				entry, _ = policy.evaluate(referee.View(referee.Seat()), 0)
			}
			review := must(c.Review(b.Context(), recordOf(referee), ReviewOptions{}))
			place := slices.IndexFunc(review.Costliest, func(s Step) bool { return s.Entry == at })
			if place >= 0 {
				listed++
			}
			if place == 0 {
				first++
			}
		}
		b.ReportMetric(listed/float64(b.N), "listed")
		b.ReportMetric(first/float64(b.N), "first")
	})
}

// BenchmarkNoise weighs the same two options with two sets of dice, and gives the deviation of a cost.
func BenchmarkNoise(b *testing.B) {
	const decisionsPerGame = 15
	eachGame(b, func(b *testing.B, game env.Game, c *Coach) {
		a, play := c.newAnalyst(), selfPlay(game, "scripted", benchSeed)
		efforts, gaps := map[string]effort{"quick": quick, "thorough": thorough}, map[string][]float64{}
		for n := 0; b.Loop(); n++ {
			record := play(n)
			for _, state := range decisions(game.Rules, record, len(record.Entries)/decisionsPerGame+1) {
				view := a.viewOf(state)
				options := a.options(b.Context(), view, quick)
				for name, e := range efforts {
					worth := func(option int, k key) float64 {
						return a.worth(b.Context(), view, move{entry: options[option].Entry}, e, k)
					}
					lead := func(k key) float64 { return worth(0, k) - worth(1, k) }
					gaps[name] = append(gaps[name], (lead(1)-lead(2))/math.Sqrt2)
				}
			}
		}
		for name := range efforts {
			b.ReportMetric(stat.StdDev(gaps[name], nil), name+"-deviation")
		}
	})
}
