package web

import "time"

// A timeManager shares out an agent's time for a turn among decisions whose number is
// not known ahead. It expects as many as in the last turn, and always keeps some back.
type timeManager struct {
	turn           int
	left           time.Duration
	made, expected int
}

// minThinking is what a decision gets once the timeManager is empty.
const minThinking = 2 * time.Millisecond

// draw returns the time for the next decision. A new turn refills the timeManager.
func (p *timeManager) draw(turn int, budget time.Duration) time.Duration {
	if turn != p.turn {
		if p.made > 0 {
			p.expected = (p.expected + 3*p.made + 2) / 4
		}
		p.turn, p.left, p.made = turn, budget, 0
	}
	shares := max(float64(p.expected-p.made)+0.2, 0.2+float64(p.made)/4+1)
	p.made++
	return max(time.Duration(float64(p.left)/shares), minThinking)
}
