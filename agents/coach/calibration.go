package coach

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"
)

// calibrationBins is how many bins of equal count the forecasts are cut into.
const calibrationBins = 10

// A forecast is the chance that an agent gave itself at one decision, with the score that it got.
type forecast struct {
	chance, score float32
	game          int32
}

// A Calibration says how well an agent's chances of winning came true.
type Calibration struct {
	Games     int `json:"games"`
	Decisions int `json:"decisions"`
	// Error is the mean gap between the bins' chances and their scores.
	Error float64 `json:"error"`
	// Noise is the Error that the luck of so many games would give an agent that is exactly right.
	Noise float64 `json:"noise"`
	// Brier is the mean squared gap at single decisions. Unlike Error, it punishes an agent that always says one half.
	Brier float64 `json:"brier"`
	Bins  []Bin   `json:"bins"`
}

// A Bin is decisions at which the agent gave itself similar chances.
type Bin struct {
	Decisions int `json:"decisions"`
	// Chance is the mean of those, and Score the mean of the results.
	Chance float64 `json:"chance"`
	Score  float64 `json:"score"`
	// ScoreError is a 95% half-width, in which a game's decisions count as one sample.
	ScoreError float64 `json:"score_error"`
}

const (
	// z95 is the deviations in a 95% half-width, and meanGap those in the mean size of a normal error.
	z95, meanGap = 1.96, 0.798
)

func newCalibration(forecasts []forecast, games int) *Calibration {
	c := &Calibration{Games: games, Decisions: len(forecasts), Bins: []Bin{}}
	slices.SortStableFunc(forecasts, func(a, b forecast) int { return cmp.Compare(a.chance, b.chance) })
	bins := min(calibrationBins, len(forecasts))
	for i := range bins {
		bin := newBin(forecasts[i*len(forecasts)/bins : (i+1)*len(forecasts)/bins])
		c.Bins = append(c.Bins, bin)
		c.Error += math.Abs(bin.Score-bin.Chance) / float64(bins)
		c.Noise += meanGap * bin.ScoreError / z95 / float64(bins)
	}
	for _, f := range forecasts {
		gap := float64(f.score - f.chance)
		c.Brier += gap * gap / float64(len(forecasts))
	}
	return c
}

func newBin(forecasts []forecast) Bin {
	bin, n := Bin{Decisions: len(forecasts)}, float64(len(forecasts))
	for _, f := range forecasts {
		bin.Chance += float64(f.chance) / n
		bin.Score += float64(f.score) / n
	}
	slices.SortStableFunc(forecasts, func(a, b forecast) int { return cmp.Compare(a.game, b.game) })
	var share, shares, seen float64
	for i, f := range forecasts {
		share += 1 / n
		if i+1 == len(forecasts) || forecasts[i+1].game != f.game {
			gap := share * (float64(f.score) - bin.Score)
			share, shares, seen = 0, shares+share*share, seen+gap*gap
		}
	}
	// A few games often all end alike, so the spread that they show is mixed with that which the chance implies.
	games, implied := 1/shares, shares*bin.Chance*(1-bin.Chance)
	variance := (games*seen + impliedGames*implied) / (games - 1 + impliedGames)
	bin.ScoreError = z95 * math.Sqrt(variance)
	return bin
}

// impliedGames is how many games' weight the implied spread has.
const impliedGames = 30

func (c *Calibration) String() string {
	var text strings.Builder
	text.WriteString("  Said    Scored\n")
	for _, bin := range c.Bins {
		fmt.Fprintf(&text, "%5.1f%%    %5.1f%% ± %.1f\n", 100*bin.Chance, 100*bin.Score, 100*bin.ScoreError)
	}
	fmt.Fprintf(&text, "\nThe error is %.3f, over %d decisions in %d games. Luck alone would make it about %.3f.\n",
		c.Error, c.Decisions, c.Games, c.Noise)
	fmt.Fprintf(&text, "The Brier score is %.3f.\n", c.Brier)
	return text.String()
}
