package rating

import (
	"errors"
	"math"
	"slices"
)

// An SPRT is a sequential test of whether a player leads by Elo1 or only by
// Elo0. It is the generalised test on the five outcomes of a pair (Van den
// Bergh, "A practical introduction to the GSPRT"), as in fishtest and fastchess.
type SPRT struct {
	Elo0 float64 `json:"elo0"`
	Elo1 float64 `json:"elo1"`
	// Alpha is the risk of accepting Elo1 when Elo0 is true, and Beta the reverse.
	Alpha float64 `json:"alpha"`
	Beta  float64 `json:"beta"`
	// Normalised makes the hypotheses ones of [Sample.NormalisedElo].
	Normalised bool `json:"normalised"`
}

// A Verdict is where a test stands.
type Verdict string

// The verdicts of an [SPRT].
const (
	Undecided Verdict = "undecided"
	AcceptH0  Verdict = "H0"
	AcceptH1  Verdict = "H1"
)

// Check says what is wrong with the test's settings. The other methods need it to pass.
func (t SPRT) Check() error {
	switch {
	case !(t.Elo0 < t.Elo1):
		return errors.New("the first Elo of a sequential test must be below the second")
	case t.Elo0 < -1000 || t.Elo1 > 1000:
		return errors.New("the Elos of a sequential test must lie between -1000 and 1000")
	case t.Normalised && (t.Elo0 < -200 || t.Elo1 > 200):
		return errors.New("normalised Elos of a sequential test must lie between -200 and 200")
	case !(t.Alpha > 0 && t.Alpha < 0.5 && t.Beta > 0 && t.Beta < 0.5):
		return errors.New("the error rates of a sequential test must lie between 0 and 0.5")
	}
	return nil
}

// Limits returns the log-likelihood ratios at which the test stops.
func (t SPRT) Limits() (lower, upper float64) {
	return math.Log(t.Beta / (1 - t.Alpha)), math.Log((1 - t.Beta) / t.Alpha)
}

// Verdict judges a log-likelihood ratio. A match stops at the first that is not [Undecided].
func (t SPRT) Verdict(llr float64) Verdict {
	switch lower, upper := t.Limits(); {
	case llr <= lower:
		return AcceptH0
	case llr >= upper:
		return AcceptH1
	}
	return Undecided
}

// LLR returns the log-likelihood ratio of Elo1 against Elo0.
func (t SPRT) LLR(p Pairs) float64 {
	seen := p.shares()
	h0, h1 := t.likeliest(seen, t.Elo0), t.likeliest(seen, t.Elo1)
	var llr float64
	for i, share := range seen {
		llr += share * math.Log(h1[i]/h0[i])
	}
	return float64(p.Count()) * llr
}

// likeliest returns the distribution with a given Elo that best explains what was seen.
func (t SPRT) likeliest(seen distribution, elo float64) distribution {
	if !t.Normalised {
		return seen.withMean(logistic(elo / eloPerLogit))
	}
	var excess distribution
	// The constraint involves the spread of the answer, so it is met by iteration.
	best := distribution{0.2, 0.2, 0.2, 0.2, 0.2}
	for range 10 {
		mean, variance := best.moments()
		for i, score := range pairScores {
			spread := math.Sqrt(variance) * (1 + (score-mean)*(score-mean)/variance) / 2
			excess[i] = score - 0.5 - elo/normalisedPerT*spread
		}
		best = seen.tilt(excess)
	}
	return best
}

// tilt returns the likeliest distribution under which excess has a mean of zero.
// It is d/(1+x*excess), for the Lagrange multiplier x that bisection finds.
func (d distribution) tilt(excess distribution) distribution {
	low, high := -1/slices.Max(excess[:]), -1/slices.Min(excess[:])
	var tilted distribution
	for range bisections {
		x, mean := (low+high)/2, 0.0
		for i := range d {
			tilted[i] = d[i] / (1 + x*excess[i])
			mean += tilted[i] * excess[i]
		}
		if mean > 0 {
			low = x
		} else {
			high = x
		}
	}
	return tilted
}
