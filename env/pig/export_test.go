package pig

import "github.com/sandtable/sandtable/env"

// Position returns a game to 100 in which seat 0 is to decide.
func Position(own, their, turnTotal int) env.State {
	return &state{goal: 100, scores: [2]int{own, their}, turnTotal: turnTotal}
}

// Standing returns the deciding seat's score, the other's and the turn total.
func Standing(position env.State) (own, their, turnTotal int) {
	s := position.(*state)
	return s.scores[s.mover], s.scores[s.mover.Other()], s.turnTotal
}
