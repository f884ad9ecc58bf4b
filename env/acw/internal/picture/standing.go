package picture

import (
	"fmt"

	"github.com/sandtable/sandtable/env"
	"github.com/sandtable/sandtable/env/acw/internal/rules"
	"github.com/sandtable/sandtable/env/kit/phrase"
	"github.com/sandtable/sandtable/env/kit/scene"
)

// standing says how to win, and who would as things are (A2).
func (s *State) standing() *scene.Standing {
	held, needed := s.Held(), s.Field.WinningLead()
	score := [2]int{s.Taken[0] + held[0], s.Taken[1] + held[1]}
	st := &scene.Standing{Leader: env.Higher(score), Goals: []string{
		fmt.Sprintf("Lead by %s or more at the end of turn %d. A smaller lead is a draw.",
			phrase.Count(needed, "point"), s.Field.Turns),
		"Each enemy unit that you rout scores its points.",
	}}
	if len(s.Field.Objectives) > 0 {
		st.Goals = append(st.Goals,
			"Each star scores its number at the end, if you alone have infantry or cavalry in its ring.")
	}
	st.Goals = append(st.Goals, "Rout the whole enemy army, and you win whatever the score.")
	st.Why = scene.Versus(st.Leader, score, "point", "points")
	switch leader := st.Leader; {
	case leader == env.Nobody:
	case s.Lead(leader) < needed:
		st.Leader = env.Nobody
		st.Why += fmt.Sprintf(" for %s, and a win takes a lead of %d", phrase.SideNames[leader], needed)
	default:
		st.Why += fmt.Sprintf(" (%d for enemies routed, %d for objectives)", s.Taken[leader], held[leader])
	}
	if s.Phase != rules.Over {
		st.Left = scene.TurnsLeft(s.Turn, s.Field.Turns, "turn")
	} else if result := s.Result(); result.Reason == "destroyed" {
		st.Leader = env.Seat(result.Scores[1])
		st.Why = fmt.Sprintf("all of %s's units were routed by turn %d", phrase.SideNames[st.Leader.Other()], s.Turn)
	}
	return st
}
