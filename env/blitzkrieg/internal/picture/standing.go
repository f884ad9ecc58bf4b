package picture

import (
	"fmt"

	"github.com/sandtable/sandtable/env"
	"github.com/sandtable/sandtable/env/blitzkrieg/internal/rules"
	"github.com/sandtable/sandtable/env/kit/phrase"
	"github.com/sandtable/sandtable/env/kit/scene"
)

// standing says how to win, and who would as things are (Z10, Z11).
func (s *State) standing(turn int) *scene.Standing {
	points := s.VictoryPoints()
	st := &scene.Standing{Leader: env.Higher(points), Goals: []string{
		"Blue attacks, and Red defends from hidden positions.",
		fmt.Sprintf("Have more victory points at the end of turn %d. "+
			"A Take & Hold or a Cleanse gives 2 to the side with the nearest unit within %v cm.", s.Turns, s.ObjectiveRange),
		"A Capture or a Bunker gives 1: to Blue if it is touched or destroyed, and otherwise to Red.",
		"Or bring the enemy's Morale to 0. It falls with each Blast marker that stays, and each detachment that is halved.",
	}}
	st.Why = scene.Versus(st.Leader, points, "victory point", "victory points")
	switch {
	case s.Stage != rules.Over:
		st.Left = scene.TurnsLeft(turn, s.Turns, "turn")
	case s.Outcome.Reason == rules.ByMorale:
		st.Leader = env.Seat(s.Outcome.Scores[1])
		loser := st.Leader.Other()
		st.Why = fmt.Sprintf("%s's Morale fell to %d in turn %d", phrase.SideNames[loser], s.Morale[loser], s.Turn)
	case s.Turn < s.Turns:
		st.Why += ", when both armies' Morale had collapsed"
	default:
		st.Why += ", after the last turn"
	}
	return st
}
