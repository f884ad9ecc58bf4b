package picture

import (
	"fmt"

	"github.com/sandtable/sandtable/env"
	"github.com/sandtable/sandtable/env/blitzkrieg/internal/rules"
	"github.com/sandtable/sandtable/env/internal/cond"
	"github.com/sandtable/sandtable/env/kit/phrase"
	"github.com/sandtable/sandtable/env/kit/scene"
)

// WholeTable is the focus of a decision that is made by pointing, and about no one card.
const WholeTable = "table"

// prompts says what each question asks, and what it means to pass.
var prompts = map[rules.Question]struct{ prompt, pass string }{
	rules.AskEdge:      {"Choose the edge or corner from which the Attacker comes.", ""},
	rules.AskObjective: {"Place an objective in the Defender's half.", "There is no room"},
	rules.AskMarker:    {"Place a hidden set-up marker. You choose later what each hides.", ""},
	rules.AskDeploy:    {"Deploy your war engines.", "There is no room"},
	rules.AskFortify:   {"Dig trenches and lay razorwire, if you wish.", "Done"},
	rules.AskHide:      {"In secret, put each detachment that starts on the table under a marker.", "Done"},
	rules.AskEntry:     {"Mark the point on the edge where a detachment comes on.", ""},
	rules.AskOrders:    {"Give one detachment special orders. Those without any Advance.", "No more orders"},
	rules.AskFirst:     {"You have the initiative. Who goes first in this phase?", ""},
	rules.AskMove:      {"Move each detachment.", ""},
	rules.AskIntercept: {"Enemy flyers are attacking. Send up interceptors?", "Let them through"},
	rules.AskShoot:     {"Pick a detachment, and then its target.", "Pass"},
	rules.AskDeal:      {"Deal the dice that were kept. A die kills if it reaches the unit's Armour.", ""},
	rules.AskAssault:   {"Charge into contact, or close for a firefight.", ""},
	rules.AskFight:     {"Choose the next combat.", "No combat is left"},
	rules.AskRetreat:   {"Broken! Retreat up to 20 cm: units left within 15 cm of the enemy are lost.", ""},
	rules.AskCapture:   {"The objective is captured. Whose Army Morale changes?", "Nothing is captured"},
	rules.AskOffer:     {"You may reveal a marker now. Hidden detachments neither move nor shoot.", "Stay hidden"},
	rules.AskReveal:    {"The enemy is within 15 cm of a marker, which must be revealed.", ""},
	rules.AskTrap:      {"The dummy was trapped: spring a booby trap, or lay a minefield.", ""},
}

func (s *State) drawDecision() *scene.Decision {
	if s.ToPlay == env.Nobody || s.Erased && s.ToPlay == rules.Defender {
		return nil
	}
	d := &scene.Decision{Prompt: prompts[s.Ask].prompt, Rule: rules.Questions[s.Ask].Rule, Ready: s.awaited()}
	offer := func(label, action string) {
		if s.Allows(action) {
			d.Button(label, action)
		}
	}
	switch s.Ask {
	case rules.AskObjective, rules.AskMarker, rules.AskFortify, rules.AskDeal, rules.AskTrap:
		d.Focus = WholeTable
	case rules.AskIntercept, rules.AskRetreat, rules.AskReveal:
		d.Urgent = true
	}
	if len(d.Ready) > 0 && s.Ask != rules.AskOffer && s.Ask != rules.AskFirst {
		d.Focus = d.Ready[0]
	}
	for _, name := range rules.FrontNames {
		offer(phrase.Title(name), "edge "+name)
	}
	for i, r := range s.Rosters {
		offer("Fight with "+s.called(i), "fight "+r.ID)
		offer("Intercept with "+s.called(i), "intercept "+r.ID)
	}
	offer("Draw at random", "draw")
	offer("Go first", "first")
	offer("Go second", "second")
	offer("Raise yours by D6", "capture raise")
	offer("Lower the enemy's by D6", "capture lower")
	offer("Booby trap", "trap")
	offer(cond.If(s.Ask == rules.AskShoot && s.Active != rules.None, "Cease fire", prompts[s.Ask].pass), "pass")
	return d
}

// awaited lists the detachments and markers that the coming decision can be about.
func (s *State) awaited() (ids []string) {
	may := map[rules.Question]func(d int) bool{
		rules.AskDeploy: s.AwaitsDeployment, rules.AskHide: s.IsUnplaced,
		rules.AskEntry: s.IsDue, rules.AskOrders: s.TakesOrders, rules.AskShoot: s.CanShoot,
	}[s.Ask]
	for d := s.Sides[s.ToPlay].First; d < s.Sides[s.ToPlay].End; d++ {
		if id := s.Rosters[d].ID; may != nil && may(d) || s.Allows("hold "+id) {
			ids = append(ids, id)
		}
	}
	for m := range s.Markers {
		if s.Allows(fmt.Sprint("reveal ", rules.MarkerID(m))) {
			ids = append(ids, rules.MarkerID(m))
		}
	}
	return ids
}
