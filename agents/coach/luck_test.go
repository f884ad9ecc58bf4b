package coach

import (
	"math"
	"slices"
	"testing"

	"gonum.org/v1/gonum/stat"

	"github.com/sandtable/sandtable/env"
)

// meanAndError returns a mean with its standard error.
func meanAndError(samples []float64) (mean, standardError float64) {
	mean, deviation := stat.MeanStdDev(samples, nil)
	return mean, stat.StdErr(deviation, float64(len(samples)))
}

// checkMeanLuck judges the same games with a game's own values and with wrong ones.
func checkMeanLuck(t *testing.T, game env.Game, seed string, games int) {
	c, play := must(New(game.Rules, "")), selfPlay(game, "neural:sims=0", seed)
	coaches, lucks := []*Coach{c, misled(c)}, make([][]float64, 2)
	for n := range games {
		record := play(n)
		for i, c := range coaches {
			lucks[i] = append(lucks[i], must(c.Luck(t.Context(), record)))
		}
	}
	for i, values := range []string{"the model's", "wrong"} {
		mean, standardError := meanAndError(lucks[i])
		t.Logf("%s, %d games, %s values: mean luck %+.4f, standard error %.4f", game.Name, games, values, mean, standardError)
		if math.Abs(mean) > 3*standardError || game.Rules.Dice && standardError == 0 {
			t.Error("that is no mean of zero")
		}
	}
}

func TestMeanLuckIsZero(t *testing.T) {
	checkMeanLuck(t, scenario("rules: pig\ngoal: 30\n"), "luck", 2000)
}

// A table whose dice spare seat 0 half of its ones must show.
func TestLoadedDiceAreLucky(t *testing.T) {
	game, c := open("pig")
	rng := env.ParseSeed("loaded").Rand()
	var lucks, percentiles []float64
	hurry(t)
	for n := range 40 {
		referee := env.NewTabletop(game, env.Seed{}.Deal(n))
		for rolls := 0; referee.Seat() != env.Nobody; rolls++ {
			seat, die := referee.Seat(), rng.IntN(6)+1
			if seat == 0 && die == 1 && rng.IntN(2) == 0 {
				die = 4
			}
			if rolls%6 == 5 {
				check(referee.Play("hold"))
				continue
			}
			check(referee.Play("roll"))
			check(referee.Roll(die))
		}
		review := must(c.Review(t.Context(), recordOf(referee), ReviewOptions{Workers: 1}))
		lucks, percentiles = append(lucks, must(c.Luck(t.Context(), recordOf(referee)))), append(percentiles, review.LuckPercentile)
		if !near(review.Luck, lucks[n]) {
			t.Fatalf("one die is gone through exactly, yet the review finds %v and Luck %v", review.Luck, lucks[n])
		}
	}
	slices.Sort(percentiles)
	if mean, standardError := meanAndError(lucks); mean < 3*standardError || percentiles[len(percentiles)/2] < 70 {
		t.Errorf("mean luck %.3f ± %.3f, percentiles %.0f", mean, standardError, percentiles)
	}
}
