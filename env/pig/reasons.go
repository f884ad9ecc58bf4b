package pig

import "fmt"

// Reasons makes the state an [env.Explainer].
func (s *state) Reasons(entry int) []string {
	own, their := s.scores[s.mover]+s.turnTotal, s.scores[s.mover.Other()]
	if entry == hold {
		return []string{
			fmt.Sprintf("banks %d, for a score of %d against %d", s.turnTotal, own, their),
			fmt.Sprintf("passes the die to an opponent who needs %d", s.goal-their),
		}
	}
	var reasons []string
	if winning := min(7-(s.goal-own), 5); winning > 0 {
		reasons = append(reasons, fmt.Sprintf("%d in 6 to win now", winning))
	}
	if s.turnTotal == 0 {
		reasons = append(reasons, "nothing to lose")
	} else {
		reasons = append(reasons, fmt.Sprintf("1 in 6 to lose the turn total of %d", s.turnTotal))
	}
	return append(reasons, fmt.Sprintf("%+.1f points expected from the roll", float64(2+3+4+5+6-s.turnTotal)/6))
}
