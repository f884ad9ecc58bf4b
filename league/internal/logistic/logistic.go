// Package logistic fits the scores of games to what was fielded in them, by logistic
// regression with a normal prior on each weight.
package logistic

import (
	"errors"
	"math"

	"gonum.org/v1/gonum/mat"
)

// A Term is a column of a row that is not zero.
type Term struct {
	Column int
	Value  float64
}

// A Row is a game, with its score from 0 to 1.
type Row struct {
	Terms []Term
	Score float64
}

// A Prior is what is believed of a weight before any game.
type Prior struct{ Mean, Deviation float64 }

// A Fit is the likeliest weights, and how sure they are.
type Fit struct {
	Weights    []float64
	covariance mat.SymDense
}

// LogOdds returns what the fit expects of a row's terms.
func (f *Fit) LogOdds(terms []Term) (sum float64) {
	for _, t := range terms {
		sum += f.Weights[t.Column] * t.Value
	}
	return sum
}

// Chance turns log-odds into a score.
func Chance(logOdds float64) float64 { return 1 / (1 + math.Exp(-logOdds)) }

// Solve fits a weight for each prior, by Newton's method.
func Solve(rows []Row, priors []Prior) (*Fit, error) {
	const mostSteps, longestStep, settled = 100, 2.0, 1e-6
	n := len(priors)
	fit := &Fit{Weights: make([]float64, n)}
	var factor mat.Cholesky
	var step mat.VecDense
	for range mostSteps {
		gradient, hessian := fit.derivatives(rows, priors)
		if !factor.Factorize(hessian) || factor.SolveVecTo(&step, gradient) != nil {
			return nil, errors.New("the games' results cannot be fitted")
		}
		// A full step can overshoot where nearly every game went one way.
		length := step.Norm(math.Inf(1))
		for i := range n {
			fit.Weights[i] += step.AtVec(i) * min(1, longestStep/max(length, settled))
		}
		if length < settled {
			break
		}
	}
	if err := factor.InverseTo(&fit.covariance); err != nil {
		return nil, err
	}
	fit.covariance.ScaleSym(fit.dispersion(rows), &fit.covariance)
	return fit, nil
}

// derivatives returns the gradient of the log posterior, and its curvature.
func (f *Fit) derivatives(rows []Row, priors []Prior) (*mat.VecDense, *mat.SymDense) {
	n := len(priors)
	gradient, hessian := make([]float64, n), make([]float64, n*n)
	for i, p := range priors {
		precision := 1 / (p.Deviation * p.Deviation)
		gradient[i], hessian[i*n+i] = (p.Mean-f.Weights[i])*precision, precision
	}
	for _, row := range rows {
		chance := Chance(f.LogOdds(row.Terms))
		for _, a := range row.Terms {
			gradient[a.Column] += (row.Score - chance) * a.Value
			for _, b := range row.Terms {
				hessian[a.Column*n+b.Column] += chance * (1 - chance) * a.Value * b.Value
			}
		}
	}
	return mat.NewVecDense(n, gradient), mat.NewSymDense(n, hessian)
}

// dispersion is how much the scores vary about the fit, as a share of what wins and losses
// alone would. Draws make it less than 1. It is taken to be 1 until there are games enough.
func (f *Fit) dispersion(rows []Row) float64 {
	const priorVariance = 25
	seen, expected := float64(priorVariance), float64(priorVariance)
	for _, row := range rows {
		chance := Chance(f.LogOdds(row.Terms))
		seen += (row.Score - chance) * (row.Score - chance)
		expected += chance * (1 - chance)
	}
	return seen / expected
}

// Error returns the standard error of a sum of weights.
func (f *Fit) Error(terms ...Term) float64 {
	variance := 0.0
	for _, a := range terms {
		for _, b := range terms {
			variance += a.Value * b.Value * f.covariance.At(a.Column, b.Column)
		}
	}
	return math.Sqrt(variance)
}

// Ratio returns the interval of one weight over another, for so many standard errors, by
// Fieller's theorem. The lower weight must be more than that above zero.
func (f *Fit) Ratio(upper, lower int, z float64) (low, high float64) {
	u, l := f.Weights[upper], f.Weights[lower]
	a := l*l - z*z*f.covariance.At(lower, lower)
	b := u*l - z*z*f.covariance.At(upper, lower)
	c := u*u - z*z*f.covariance.At(upper, upper)
	half := math.Sqrt(max(b*b-a*c, 0))
	return (b - half) / a, (b + half) / a
}
