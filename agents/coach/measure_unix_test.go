//go:build unix

package coach

import (
	"os"
	"slices"
	"strconv"
	"syscall"
	"testing"
	"time"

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
			reviews = append(reviews, cpuSeconds(func() { checkAccount(t, must(c.Review(t.Context(), record, 2, nil))) }))
			for _, state := range decisions(game.Rules, record, len(record.Entries)/10+1) {
				hints = append(hints, cpuSeconds(func() { must(c.Hint(t.Context(), state)) }))
			}
		}
		hint, _ := meanAndError(hints)
		review, _ := meanAndError(reviews)
		t.Logf("CPU-seconds, mean and most: a hint %.2f and %.2f, a review %.1f and %.1f", hint, slices.Max(hints), review, slices.Max(reviews))
	})
}
