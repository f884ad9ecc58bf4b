package hog

import "github.com/sandtable/sandtable/env"

var features = env.Features{
	Globals: []string{"own_score", "their_score", "turn_total"},
	Menu:    []string{"roll", "hold"},
}

// shares returns the mover's score, the other's and the turn total as shares of the goal.
func (s *state) shares() (own, their, turn float32) {
	goal := float32(s.goal)
	return float32(s.scores[s.mover]) / goal, float32(s.scores[s.mover.Other()]) / goal, float32(s.turnTotal) / goal
}

func (s *state) Observe(obs *env.Observation) {
	own, their, turn := s.shares()
	none := env.Link{Actor: env.NoEntity, Target: env.NoEntity}
	obs.Reset()
	// A turn total seldom passes half the goal, so it gets twice the scale.
	obs.Globals = append(obs.Globals, 2*own-1, 2*their-1, 4*turn-1)
	obs.Menu = append(obs.Menu, 1, 0, 0, 1)
	obs.Links = append(obs.Links, none, none)
}

var terms = env.Terms{
	Menu: []string{
		"roll", "roll_turn_total", "roll_nothing_to_lose", "roll_lead", "roll_own_late", "roll_their_late",
		"roll_their_very_late", "roll_goal_near",
	},
	Evaluation: []string{"lead", "turn_total", "to_move_late", "lead_late", "turn_total_late"},
}

// MenuTerms makes the state an [env.Scripter]. Only the difference between rows
// counts, so the row of roll weighs all the reasons and that of hold is zero.
func (s *state) MenuTerms(rows []float32) []float32 {
	own, their, turn := s.shares()
	rows = append(rows, 1, 4*turn, max(0, 1-16*turn), own-their, past(own, 0.5), past(their, 0.5),
		past(their, 0.7), past(own+turn, 0.8))
	return append(rows, 0, 0, 0, 0, 0, 0, 0, 0)
}

// EvaluationTerms lets a lead count for more as the race nears its end.
func (s *state) EvaluationTerms(row []float32) []float32 {
	own, their, turn := s.shares()
	late := max(own+turn, their)
	late *= late
	return append(row, own-their, turn, late, (own-their)*late, turn*late)
}

// past is a hinge: 0 up to a share of the goal, and rising to 1 at the goal.
func past(share, from float32) float32 { return max(0, share-from) / (1 - from) }
