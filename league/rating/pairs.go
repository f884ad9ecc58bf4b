// Package rating turns results into Elo ratings, 95% intervals and sequential
// tests. It is pure functions, none of which returns NaN or an infinity.
//
// The sample is the pair: two games on one set-up with the seats traded, whose
// results are seldom independent.
package rating

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat/distuv"
)

const (
	// eloPerLogit is the usual scale, on which 400 points are odds of ten to one.
	eloPerLogit = 400 / math.Ln10
	// z95 is the half-width of a 95% interval, in standard errors.
	z95 = 1.959963984540054
	// bisections find a root to the precision of a float.
	bisections = 50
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

// DesignEffect returns how many games it takes to learn as much as from one new game,
// where some are repeats (Kish, "Survey Sampling", 1965). Twins is the number of ways to
// pick two that are the same game.
func DesignEffect(games, twins int) float64 { return 1 + 2*float64(twins)/float64(max(games, 1)) }

// A Sample is pairs, with the [DesignEffect] of their games. Zero stands for no repeats.
type Sample struct {
	Pairs        Pairs
	DesignEffect float64
}

// size returns the number of pairs without repeats that would tell as much.
func (s Sample) size() float64 { return float64(s.Pairs.Count()) / max(s.DesignEffect, 1) }

// shares returns the frequencies of the outcomes. One not seen yet keeps a trace of weight,
// so that a hypothesis can use it.
func (p Pairs) shares() (seen distribution) {
	const trace = 1e-3
	for i, count := range p {
		seen[i] = max(float64(count), trace)
	}
	floats.Scale(1/floats.Sum(seen[:]), seen[:])
	return seen
}

func (p Pairs) mean() float64 {
	if p.Count() == 0 {
		return 0.5
	}
	return float64(p[1]+2*p[2]+3*p[3]+4*p[4]) / float64(4*p.Count())
}

// standardError is that of the mean score, were the true score the one given. The spread is
// that of the likeliest distribution with that mean, so it allows for outcomes not seen.
func (s Sample) standardError(score float64) float64 {
	_, variance := s.Pairs.shares().withMean(score).moments()
	return math.Sqrt(variance / s.size())
}

// limit returns the end of the 95% interval towards 0 or 1. It is the score interval: Wilson's
// (1927), taken from two outcomes to five.
func (s Sample) limit(towards float64) float64 {
	mean := s.Pairs.mean()
	if mean == towards || s.Pairs.Count() == 0 {
		return towards
	}
	inside, outside, allowance := mean, towards, s.continuity()
	for range bisections {
		score := (inside + outside) / 2
		if math.Abs(score-mean) <= z95*s.standardError(score)+allowance {
			inside = score
		} else {
			outside = score
		}
	}
	return inside
}

// continuity is the correction for a score that moves in steps: half a game's win. It fades as
// the weaker side's points grow, since the normal approximation then holds without it.
func (s Sample) continuity() float64 {
	const fadingPoints = 8
	games, mean := 2*s.size(), s.Pairs.mean()
	return 0.5 / games / (1 + games*min(mean, 1-mean)/fadingPoints)
}

// Score returns the mean score of a game, from 0 to 1. The error reaches the farther end of its interval.
func (s Sample) Score() Estimate {
	mean := s.Pairs.mean()
	return Estimate{Value: mean, Error: max(mean-s.limit(0), s.limit(1)-mean)}
}

// Elo returns the difference in rating that the score stands for.
func (s Sample) Elo() Estimate {
	low, high := eloOf(s.limit(0)), eloOf(s.limit(1))
	switch mean, halfPoint := s.Pairs.mean(), 1/(4*max(s.size(), 1)); {
	case s.Pairs.Count() == 0:
		return Estimate{Error: maxElo, Bound: Loose}
	case mean == 1:
		return Estimate{Value: eloOf(1 - halfPoint), Error: eloOf(1-halfPoint) - low, Bound: AtLeast}
	case mean == 0:
		return Estimate{Value: eloOf(halfPoint), Error: high - eloOf(halfPoint), Bound: AtMost}
	default:
		return Estimate{Value: eloOf(mean), Error: max(eloOf(mean)-low, high-eloOf(mean))}
	}
}

// maxElo is the error of a rating of which nothing is known.
const maxElo = 10_000

// NormalisedElo returns the lead in units of its own spread, which tells how
// many games it takes to prove whatever the share of draws (Van den Bergh's
// measure, which fishtest uses).
func (s Sample) NormalisedElo() Estimate {
	mean := s.Pairs.mean()
	_, variance := s.Pairs.shares().moments()
	if slices.Max(s.Pairs[:]) == s.Pairs.Count() {
		// Pairs that all ended alike show no spread, so take the one that their interval stands for.
		variance = math.Pow(s.Score().Error/z95, 2) * max(s.size(), 1)
	}
	width := z95 * normalisedPerT / math.Sqrt(max(s.size(), 1))
	return Estimate{Value: normalisedPerT * (mean - 0.5) / math.Sqrt(variance), Error: width}
}

// normalisedPerT is the normalised Elo of a lead of one standard deviation of a pair.
const normalisedPerT = 2 * eloPerLogit / math.Sqrt2

// Superiority returns the likelihood that the player is the stronger of the two.
func (s Sample) Superiority() float64 {
	if s.Pairs.Count() == 0 {
		return 0.5
	}
	return distuv.UnitNormal.CDF((s.Pairs.mean() - 0.5) / s.standardError(0.5))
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

// withMean returns the likeliest distribution with a mean score between 0 and 1, where d was seen.
func (d distribution) withMean(mean float64) distribution {
	var excess distribution
	for i, score := range pairScores {
		excess[i] = score - mean
	}
	return d.tilt(excess)
}
