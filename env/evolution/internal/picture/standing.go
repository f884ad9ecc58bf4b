package picture

import (
	"fmt"

	"github.com/sandtable/sandtable/env"
	"github.com/sandtable/sandtable/env/evolution/internal/rules"
	"github.com/sandtable/sandtable/env/kit/phrase"
	"github.com/sandtable/sandtable/env/kit/scene"
)

// standing says how to win, and who would as things are (E21, E23).
func (s *State) standing() *scene.Standing {
	held, killed := s.ObjectivesHeld(), [2]int{s.Lost[1], s.Lost[0]}
	st := &scene.Standing{Goals: s.goals(), Leader: env.Higher(held)}
	if st.Leader != env.Nobody {
		st.Why = scene.Versus(st.Leader, held, "objective", "objectives")
	} else {
		st.Leader = env.Higher(killed)
		st.Why = scene.Versus(st.Leader, killed, "kill point", "kill points")
		if len(s.Objectives) > 0 {
			st.Why += ", with objectives level"
		}
	}
	switch broken := [2]bool{s.Living[0] <= s.BreakAt[0], s.Living[1] <= s.BreakAt[1]}; {
	case s.Phase != rules.Over:
		st.Left = scene.TurnsLeft(s.Turn, s.Turns, "turn")
	case broken[0] && broken[1]:
		st.Leader, st.Why = env.Nobody, "both armies were shattered at once"
	case broken[0] || broken[1]:
		st.Leader = env.Higher([2]int{int(2 * s.Result().Scores[0]), 1})
		loser := st.Leader.Other()
		st.Why = fmt.Sprintf("%s's army was shattered in turn %d, with %d of its %d models left",
			phrase.SideNames[loser], s.Turn, s.Living[loser], s.Armies[loser].Models)
	default:
		st.Why += ", after the last turn"
	}
	return st
}

func (s *State) goals() []string {
	shatter := fmt.Sprintf("Shatter the enemy, and you win at once. Blue breaks when it is down to %s, and Red at %d.",
		phrase.Count(s.BreakAt[0], "model"), s.BreakAt[1])
	if len(s.Objectives) == 0 {
		return []string{shatter, fmt.Sprintf("Or destroy more points of the enemy by the end of turn %d.", s.Turns)}
	}
	return []string{
		fmt.Sprintf(`Hold more objectives at the end of turn %d. Each star goes to the side with more models within %v".`,
			s.Turns, s.ObjectiveRange),
		"If objectives are level, the side that has destroyed more points wins.",
		shatter,
	}
}
