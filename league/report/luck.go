package report

import (
	"fmt"
	"slices"

	"gonum.org/v1/gonum/stat"
	"gonum.org/v1/gonum/stat/distuv"

	"github.com/sandtable/sandtable/league/rating"
)

// leastUnlikePairs is how many pairs must differ from the commonest outcome for their spread to be trusted.
const leastUnlikePairs = 5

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
func (a *Adjustment) add(first, second Game) {
	luck := (first.Luck - second.Luck) / 2
	a.scores = append(a.scores, (first.Scores[0]+second.Scores[1])/2-luck)
	a.lucks = append(a.lucks, luck)
}

func (a *Adjustment) conclude(sample rating.Sample) {
	if len(a.scores) == 0 {
		return
	}
	a.AdjustedScore, a.AdjustedScoreError = meanAndError(a.scores)
	a.Luck, a.LuckError = meanAndError(a.lucks)
	plain := sample.Score()
	// The plain error allows for outcomes that were not seen, which a spread cannot.
	unlike := sample.Pairs.Count() - slices.Max(sample.Pairs[:])
	if unlike < leastUnlikePairs || a.LuckError == 0 || sample.DesignEffect > 1 {
		a.AdjustedScoreError = max(plain.Error, a.LuckError)
	}
	ratio := a.AdjustedScoreError / plain.Error
	a.VarianceCut = 1 - ratio*ratio
}

// meanAndError returns a mean with the half-width of Student's 95% interval.
func meanAndError(samples []float64) (mean, halfWidth float64) {
	if len(samples) == 1 {
		return samples[0], 0
	}
	n := float64(len(samples))
	mean, deviation := stat.MeanStdDev(samples, nil)
	return mean, distuv.StudentsT{Sigma: 1, Nu: n - 1}.Quantile(0.975) * stat.StdErr(deviation, n)
}

func (a *Adjustment) luckText() string {
	text := fmt.Sprintf("%+.1f%%", 100*a.Luck)
	if len(a.lucks) == 1 {
		return text // One pair shows no spread.
	}
	return text + " ± " + percent(a.LuckError)
}

func (a *Adjustment) adjustedText() string {
	const leastCut = 0.01 // Less would be shown as 0%.
	text := fmt.Sprintf("%s ± %s", percent(a.AdjustedScore), percent(a.AdjustedScoreError))
	if a.VarianceCut < leastCut {
		return text + ", which is no surer than the plain score"
	}
	return fmt.Sprintf("%s, with %.0f%% less variance", text, 100*a.VarianceCut)
}
