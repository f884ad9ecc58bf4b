package pig

import "github.com/sandtable/sandtable/env"

// Position returns a game to 100 in which seat 0 is to decide.
func Position(own, their, turnTotal int) env.State {
	return &state{goal: 100, scores: [2]int{own, their}, turnTotal: turnTotal}
}
