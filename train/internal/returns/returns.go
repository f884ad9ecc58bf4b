// Package returns computes the λ-returns (Sutton, 1988) from which networks and
// scripts learn. Dice make a game's result alone too noisy a target.
package returns

import "github.com/sandtable/sandtable/env"

// A Lambda gives the λ-returns of one game's decisions, from the last to the first.
type Lambda[F float32 | float64] struct {
	lambda  F
	secrets bool
	// ahead is each seat's return from the next decision on.
	ahead [2]F
}

// New begins at the end of a game. A return looks about 1/(1-lambda) decisions
// ahead before it trusts an estimate.
//
// Where there are secrets, a seat's return leaves the other's estimates out.
// Those rest on other knowledge, and would reward it for merely fooling them.
func New[F float32 | float64](result env.Result, lambda F, secrets bool) Lambda[F] {
	return Lambda[F]{lambda, secrets, [2]F{F(result.Scores[0]), F(result.Scores[1])}}
}

// Back steps back over a decision, at which a seat gave an estimate of its own score.
// It returns that decision's λ-return.
func (l *Lambda[F]) Back(seat env.Seat, estimate F) F {
	target := l.ahead[seat]
	l.ahead[seat] = min(max(target-(1-l.lambda)*(target-estimate), 0), 1)
	if !l.secrets {
		l.ahead[seat.Other()] = 1 - l.ahead[seat]
	}
	return target
}

// Cut follows Back at a decision that the policy did not make. What came of that says
// nothing of the decisions before it, so their returns rest on its estimate alone.
func (l *Lambda[F]) Cut(seat env.Seat, estimate F) {
	l.ahead[seat] = estimate
	if !l.secrets {
		l.ahead[seat.Other()] = 1 - estimate
	}
}
