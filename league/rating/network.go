package rating

import (
	"math"

	"gonum.org/v1/gonum/floats"
)

// A network is a Bradley-Terry model, with strengths in logits. Its likelihood
// has a finite maximum if every node reaches every other through links on which
// it has points.
type network struct {
	nodes int
	links []link
}

// A link is the games between two nodes.
type link struct {
	a, b int
	// points are a's.
	games, points float64
	// handicap is added to a's lead.
	handicap float64
}

func (l link) lead(strengths []float64) float64 { return strengths[l.a] - strengths[l.b] + l.handicap }

// information is the curvature of one game's log-likelihood at a lead.
func information(lead float64) float64 { return logistic(lead) * logistic(-lead) }

// The limits of Newton's method. Steps are in logits.
const (
	maxNewtonSteps = 100
	longestStep    = 16
	shortestStep   = 1e-6
)

// solve returns the likeliest strengths, with a mean of zero, by Newton's method.
func (n network) solve() []float64 {
	strengths, trial := make([]float64, n.nodes), make([]float64, n.nodes)
	if len(n.links) == 0 {
		return strengths
	}
	for range maxNewtonSteps {
		gradient := make([]float64, n.nodes)
		for _, l := range n.links {
			surplus := l.points - l.games*logistic(l.lead(strengths))
			gradient[l.a] += surplus
			gradient[l.b] -= surplus
		}
		direction, likelihood := n.curvature(strengths).solve(gradient), n.logLikelihood(strengths)
		length := floats.Norm(direction, math.Inf(1))
		for scale := min(1, longestStep/length); ; scale /= 2 {
			if scale*length < shortestStep {
				return strengths
			}
			floats.AddScaledTo(trial, strengths, scale, direction)
			if n.logLikelihood(trial) > likelihood {
				break
			}
		}
		strengths, trial = trial, strengths
	}
	return strengths
}

func (n network) logLikelihood(strengths []float64) float64 {
	var sum float64
	for _, l := range n.links {
		lead := l.lead(strengths)
		sum += l.points*lead - l.games*(max(lead, 0)+math.Log1p(math.Exp(-math.Abs(lead))))
	}
	return sum
}

// curvature returns the information matrix, whose inverse would be the covariance of the
// strengths were all games independent and none drawn.
func (n network) curvature(strengths []float64) laplacian {
	h := laplacian{nodes: n.nodes, edges: make([]edge, len(n.links))}
	for i, l := range n.links {
		h.edges[i] = edge{l.a, l.b, l.games * information(l.lead(strengths))}
	}
	return h
}
