package picture

import (
	"slices"
	"strings"

	"github.com/sandtable/sandtable/env/kit/scene"
)

var routines = []scene.Routine{
	{ID: "reactions", Label: "Reactions", Answers: []scene.Answer{
		{ID: "useful", Label: "Ask if it can fire back, or is in danger"},
		{ID: "ask", Label: "Always ask"},
		{ID: "fire", Label: "Fire back without asking"},
		{ID: "never", Label: "Never react"},
	}},
	{ID: "details", Label: "Spare dice and new leaders", Answers: []scene.Answer{
		{ID: "settle", Label: "Choose for me"},
		{ID: "ask", Label: "Always ask"},
	}},
}

// answerReaction proposes the shot back, if there is one, and says what each standing answer does.
func (s *State) answerReaction(d *scene.Decision) {
	u, menu := s.Reactor(), s.Menu()
	decline := "decline " + cardID(u)
	d.Routine, d.Answers = "reactions", map[string]string{"never": decline, "fire": decline}
	if i := slices.IndexFunc(menu, func(a string) bool { return strings.HasPrefix(a, "shoot ") }); i >= 0 {
		d.Proposal, d.Answers["fire"] = menu[i], menu[i]
		return
	}
	// A step away can spoil a charge, which is worth a question.
	provoker := s.Provoker()
	if provoker.Alive == 0 || !s.Within(u, provoker, s.Members(provoker)[0].Move) {
		d.Answers["useful"] = decline
	}
}

// answerDetail has the menu's first entry as the standing answer.
func (s *State) answerDetail(d *scene.Decision) {
	d.Routine, d.Answers = "details", map[string]string{"settle": s.Menu()[0]}
}
