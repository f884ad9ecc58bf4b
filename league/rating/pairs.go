// Package rating turns results into Elo ratings, 95% intervals and sequential
// tests. It is pure functions, none of which returns NaN or an infinity.
//
// The sample is the pair: two games on one set-up with the seats traded, whose
// results are seldom independent.
package rating

import (
	"math"

	"gonum.org/v1/gonum/stat/distuv"
)

const (
	// eloPerLogit is the usual scale, on which 400 points are odds of ten to one.
	eloPerLogit = 400 / math.Ln10
	// z95 is the half-width of a 95% interval, in standard errors.
	z95 = 1.959963984540054
)

func logistic(logit float64) float64 { return 1 / (1 + math.Exp(-logit)) }

func eloOf(score float64) float64 { return eloPerLogit * math.Log(score/(1-score)) }

// A Bound says that results have no finite best rating, as with a perfect score.
// The figure given is then the one that would hold had one game been drawn.
type Bound string

// The kinds of [Bound]. An ordinary rating has the empty one.
const (
	// AtLeast marks a figure that the results allow to be any amount higher.
	AtLeast Bound = "lower"
	// AtMost marks a figure that the results allow to be any amount lower.
	AtMost Bound = "upper"
	// Loose marks a figure that the results allow to move either way.
	Loose Bound = "loose"
)

// An Estimate is a figure with the half-width of its 95% interval.
type Estimate struct {
	Value, Error float64
	Bound        Bound
}

// Pairs counts pairs of games by the half-points that one player took from
// them: from two losses at index 0 to two wins at index 4.
type Pairs [5]int

// Count returns the number of pairs.
func (p Pairs) Count() int { return p[0] + p[1] + p[2] + p[3] + p[4] }

// Score returns the mean score of a game, from 0 to 1.
func (p Pairs) Score() Estimate {
	n := float64(p.Count())
	if n == 0 {
		return Estimate{Value: 0.5, Error: 0.5}
	}
	var shares distribution
	for i, count := range p {
		shares[i] = float64(count) / n
	}
	mean, variance := shares.moments()
	if variance == 0 {
		// Pairs that all ended alike still allow another outcome, up to the rate
		// at which it would have gone unseen one time in twenty.
		return Estimate{Value: mean, Error: max(mean, 1-mean) * (1 - math.Pow(0.05, 1/n))}
	}
	return Estimate{Value: mean, Error: z95 * math.Sqrt(variance/n)}
}

// Elo returns the difference in rating that the score stands for.
func (p Pairs) Elo() Estimate {
	score := p.Score()
	switch halfPoint := 1 / float64(4*p.Count()); score.Value {
	case 1:
		score.Value, score.Bound = 1-halfPoint, AtLeast
	case 0:
		score.Value, score.Bound = halfPoint, AtMost
	}
	elo := Estimate{Value: eloOf(score.Value), Bound: score.Bound}
	if low, high := score.Value-score.Error, score.Value+score.Error; low > 0 && high < 1 {
		elo.Error = (eloOf(high) - eloOf(low)) / 2
	} else {
		// An end of the interval is off the scale, so take the scale's slope at the score.
		elo.Error = eloPerLogit * score.Error / (score.Value * (1 - score.Value))
	}
	return elo
}

// NormalisedElo returns the lead in units of its own spread, which tells how
// many games it takes to prove whatever the share of draws (Van den Bergh's
// measure, which fishtest uses).
func (p Pairs) NormalisedElo() Estimate {
	score := p.Score()
	width := z95 * normalisedPerT / math.Sqrt(float64(max(p.Count(), 1)))
	return Estimate{Value: (score.Value - 0.5) / score.Error * width, Error: width}
}

// normalisedPerT is the normalised Elo of a lead of one standard deviation of a pair.
const normalisedPerT = 2 * eloPerLogit / math.Sqrt2

// Superiority returns the likelihood that the player is the stronger of the two.
func (p Pairs) Superiority() float64 {
	score := p.Score()
	return distuv.UnitNormal.CDF(z95 * (score.Value - 0.5) / score.Error)
}

// A distribution is a figure for each outcome of a pair, usually its probability.
type distribution [5]float64

// pairScores is the mean score of a game in each outcome of a pair.
var pairScores = distribution{0, 0.25, 0.5, 0.75, 1}

func (d distribution) moments() (mean, variance float64) {
	for i, share := range d {
		mean += share * pairScores[i]
	}
	for i, share := range d {
		variance += share * (pairScores[i] - mean) * (pairScores[i] - mean)
	}
	return mean, variance
}
