package web

import (
	"math"
	"time"
)

// A timeManager shares out an agent's time for a turn among decisions whose number is
// not known ahead. It expects about as many as in the last turn, and always keeps some back.
type timeManager struct {
	turn           int
	left           time.Duration
	made, expected int
}

const (
	// minThinking is what a decision gets once the turn's time is spent.
	minThinking = 2 * time.Millisecond
	// lastTurnWeight is how far the decisions of the last turn move the number expected.
	lastTurnWeight = 0.75
	// reserve is the time kept back, counted in decisions.
	reserve = 0.2
	// overrun is how many more decisions a long turn is expected to have, for each one made.
	overrun = 0.25
)

func newTimeManager(expected int) timeManager {
	return timeManager{turn: math.MinInt, expected: expected}
}

// allot returns the time for the next decision. A new turn has the whole budget again.
func (m *timeManager) allot(turn int, budget time.Duration) time.Duration {
	if turn != m.turn {
		if m.made > 0 {
			m.expected = int(math.Round(float64(m.expected) + lastTurnWeight*float64(m.made-m.expected)))
		}
		m.turn, m.left, m.made = turn, budget, 0
	}
	toCome := max(float64(m.expected-m.made), 1+overrun*float64(m.made))
	m.made++
	return max(time.Duration(float64(m.left)/(toCome+reserve)), minThinking)
}
