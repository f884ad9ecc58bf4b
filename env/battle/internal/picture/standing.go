package picture

import (
	"fmt"

	"github.com/sandtable/sandtable/env"
	"github.com/sandtable/sandtable/env/battle/internal/rules"
	"github.com/sandtable/sandtable/env/kit/phrase"
	"github.com/sandtable/sandtable/env/kit/scene"
)

// standing says how to win, and who would as things are (B14). Until the end it counts only
// what is in the field, as a reserve is secret.
func (s *State) standing(cost [2]int) *scene.Standing {
	st := &scene.Standing{Leader: env.Nobody, Goals: []string{
		"Wipe out the enemy's infantry, crewed vehicles and helicopters, and you win at once.",
		fmt.Sprintf("Or have the dearer force left at the end of round %d. A damaged unit counts in full.", s.Rounds),
	}}
	if s.Phase != rules.Over {
		st.Left = scene.TurnsLeft(s.Round, s.Rounds, "round")
		if s.Round > 0 {
			st.Leader = env.Higher(cost)
			st.Why = scene.Versus(st.Leader, cost, "point in the field", "points in the field")
		}
		return st
	}
	for seat := range env.Seat(2) {
		cost[seat] += s.Price(seat, &s.Sides[seat].Reserve)
	}
	st.Leader = env.Higher([2]int{int(2 * s.Result().Scores[0]), 1})
	switch {
	case s.Stands(0) && s.Stands(1):
		st.Why = scene.Versus(st.Leader, cost, "point of survivors", "points of survivors") + ", after the last round"
	case st.Leader == env.Nobody:
		st.Why = "both sides were wiped out at once"
	default:
		st.Why = fmt.Sprintf("in round %d, %s had no infantry, crewed vehicle or helicopter left",
			s.Round, phrase.SideNames[st.Leader.Other()])
	}
	return st
}
