package picture

import (
	"github.com/sandtable/sandtable/env/blitzkrieg/internal/rules"
	"github.com/sandtable/sandtable/env/kit/scene"
)

var routines = []scene.Routine{
	{ID: "reveals", Label: "The Defender's markers", Answers: []scene.Answer{
		{ID: "useful", Label: "Ask before moving, or with a target in range"},
		{ID: "ask", Label: "Always ask"},
		{ID: "never", Label: "Stay hidden"},
	}},
	{ID: "deals", Label: "Dealing dice and hits", Answers: []scene.Answer{
		{ID: "dearest", Label: "Hit the dearest units"},
		{ID: "ask", Label: "Always ask"},
	}},
}

// answer says what each standing answer does, if the decision has any.
func (s *State) answer(d *scene.Decision) {
	switch s.Ask {
	case rules.AskDeal:
		d.Routine, d.Answers = "deals", map[string]string{"dearest": "deal " + rules.WriteDice(s.DealBy(0))}
	case rules.AskStrike:
		d.Routine, d.Answers = "deals", map[string]string{"dearest": "strike " + s.UnitID(s.dearestToStrike())}
	case rules.AskOffer:
		d.Routine, d.Answers = "reveals", map[string]string{"never": "pass"}
		if !s.worthRevealing() {
			d.Answers["useful"] = "pass"
		}
	}
}

func (s *State) dearestToStrike() int {
	dearest := rules.None
	for u, card := range s.Cards {
		if s.MayStrike(u) && (dearest == rules.None || card.Points > s.Cards[dearest].Points) {
			dearest = u
		}
	}
	return dearest
}

// worthRevealing reports whether a hidden detachment could use this moment: to move, or to shoot at an enemy nearby.
// It heeds no secret, or an Attacker at the same screen would learn one from whether the Defender is asked.
func (s *State) worthRevealing() bool {
	for m := range s.Markers {
		near := s.Markers[m].Up && s.Nearest(rules.Attacker, s.Markers[m].At, ambushRange) != rules.None
		if s.Stage == rules.Shooting && near {
			return true
		}
	}
	return s.Stage == rules.ChoosingMover
}
