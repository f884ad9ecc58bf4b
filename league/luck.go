package league

import (
	"fmt"
	"slices"

	"gonum.org/v1/gonum/stat"
	"gonum.org/v1/gonum/stat/distuv"

	"github.com/sandtable/sandtable/league/rating"
)

// An Adjustment is a match's score without the luck that a coach measured in its games.
type Adjustment struct {
	// AdjustedScore estimates what the score does, without bias, and so may lie a little outside 0 to 1.
	AdjustedScore      float64 `json:"adjusted_score"`
	AdjustedScoreError float64 `json:"adjusted_score_error"`
	// Luck is A's mean luck in a game, which tends to zero. After one pair its error is unknown, and 0.
	Luck      float64 `json:"luck"`
	LuckError float64 `json:"luck_error"`
	// VarianceCut is the share of the score's variance that went with the luck. It
	// is negative where the coach misjudges the games, as it does a one-sided match.
	VarianceCut float64 `json:"variance_cut"`

	// scores and lucks have A's mean in each pair.
	scores, lucks []float64
}

// add counts a pair, in which A had seat 0 and then seat 1.
func (a *Adjustment) add(first, second result) {
	luck := (first.luck - second.luck) / 2
	a.scores, a.lucks = append(a.scores, (first.Scores[0]+second.Scores[1])/2-luck), append(a.lucks, luck)
}

func (a *Adjustment) conclude(pairs rating.Pairs) {
	if len(a.scores) == 0 {
		return
	}
	a.AdjustedScore, a.AdjustedScoreError = meanAndError(a.scores)
	a.Luck, a.LuckError = meanAndError(a.lucks)
	plain := pairs.Score()
	// Pairs that all ended alike show no spread, and the plain error allows for the outcomes not seen.
	if alike := slices.Max(pairs[:]) == pairs.Count(); alike || a.LuckError == 0 {
		a.AdjustedScoreError = max(plain.Error, a.LuckError)
	}
	ratio := a.AdjustedScoreError / plain.Error
	a.VarianceCut = 1 - ratio*ratio
}

// meanAndError returns a mean with its 95% interval, as [rating.Pairs.Score] does.
func meanAndError(samples []float64) (mean, halfWidth float64) {
	if len(samples) == 1 {
		return samples[0], 0
	}
	mean, deviation := stat.PopMeanStdDev(samples, nil)
	return mean, distuv.UnitNormal.Quantile(0.975) * stat.StdErr(deviation, float64(len(samples)))
}

func (a *Adjustment) luckText() string {
	text := fmt.Sprintf("%+.1f%%", 100*a.Luck)
	if len(a.lucks) == 1 {
		return text // One pair shows no spread.
	}
	return text + " ± " + percent(a.LuckError)
}

func (a *Adjustment) text() string {
	text := fmt.Sprintf("%s ± %s", percent(a.AdjustedScore), percent(a.AdjustedScoreError))
	if a.VarianceCut < 0.01 {
		return text + ", which is no surer than the plain score"
	}
	return fmt.Sprintf("%s, with %.0f%% less variance", text, 100*a.VarianceCut)
}
