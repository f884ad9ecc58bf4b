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
	rules.AskEdge:      {"Choose the edge or corner from which Blue attacks. Point at a button to see it.", ""},
	rules.AskObjective: {"Place an objective in the Defender's half.", "There is no room"},
	rules.AskMarker:    {"Place a hidden set-up marker. You choose later what each hides.", ""},
	rules.AskDeploy:    {"Deploy your war engines.", "There is no room"},
	rules.AskFortify:   {"Dig trenches and lay razorwire, if you wish.", "Done"},
	rules.AskHide:      {"In secret, put each detachment that starts on the table under a marker.", "Done"},
	rules.AskEntry:     {"Mark the point on the edge where a detachment comes on.", ""},
	rules.AskOrders:    {"Declare a mission, Flak orders or a bombardment. Other orders come later.", "No more"},
	rules.AskFirst:     {"You have the initiative. Who goes first in this phase?", ""},
	rules.AskMove:      {"Give each detachment its orders, and move it. One that has none Advances.", ""},
	rules.AskIntercept: {"Enemy flyers are in the air. Send up interceptors?", "Let them through"},
	rules.AskShoot:     {"Pick a detachment, and then its target.", "Pass"},
	rules.AskDeal:      {"Deal the dice that were kept. A die kills if it reaches the unit's Armour.", ""},
	rules.AskAssault:   {"Charge into contact, or close for a firefight.", ""},
	rules.AskFight:     {"Choose the next combat.", "No combat is left"},
	rules.AskRetreat:   {"Broken! Retreat: units left in firefight range of the enemy are lost.", ""},
	rules.AskCapture:   {"The objective is captured. Whose Army Morale changes?", "Nothing is captured"},
	rules.AskOffer:     {"You may reveal a marker now. Hidden detachments neither move nor shoot.", "Stay hidden"},
	rules.AskReveal:    {"The enemy has come near a marker, which must be revealed.", ""},
	rules.AskDrop:      {"Choose the detachments that start in Reserves, to come by drop pod.", "No more"},
	rules.AskFlak:      {"Pick a detachment on Flak orders, and share out its dice.", "Keep the rest"},
	rules.AskGunnery:   {"Pick the enemy flyer that yours attacks.", ""},
	rules.AskReroll:    {"Your Supreme Commander is in this combat. Roll your die again?", "Keep it"},
	rules.AskStrike:    {"Pick an enemy in contact to take one of your hits.", ""},
	rules.AskTrap:      {"The dummy was trapped: spring a booby trap, or lay a minefield.", ""},
}

func (s *State) drawDecision() *scene.Decision {
	if s.ToPlay == env.Nobody || s.Erased && s.ToPlay == rules.Defender {
		return nil
	}
	d := &scene.Decision{Prompt: prompts[s.Ask].prompt, Rule: rules.Questions[s.Ask].Rule, Ready: s.awaited()}
	if s.Ask == rules.AskOrders && s.Stage != rules.GivingOrders {
		d.Prompt, d.Rule = "The bombardment is fired. The rest of the detachment may go on Overwatch.", "C5"
	}
	offer := func(label, action string) {
		if s.Allows(action) {
			d.Button(label, action)
		}
	}
	switch s.Ask {
	case rules.AskObjective, rules.AskMarker, rules.AskFortify, rules.AskDeal, rules.AskTrap,
		rules.AskGunnery, rules.AskStrike:
		d.Focus = WholeTable
	case rules.AskIntercept, rules.AskRetreat, rules.AskReveal, rules.AskFlak, rules.AskReroll:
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
		offer("Drop "+s.called(i), "drop "+r.ID)
	}
	offer("Draw at random", "draw")
	offer("Go first", "first")
	offer("Go second", "second")
	offer("Raise yours by D6", "capture raise")
	offer("Lower the enemy's by D6", "capture lower")
	offer("Roll again", "reroll")
	offer("Booby trap", "trap")
	offer(cond.If(s.Ask == rules.AskShoot && s.Active != rules.None, "Cease fire", prompts[s.Ask].pass), "pass")
	s.answer(d)
	return d
}

// awaited lists the detachments and markers that the coming decision can be about.
func (s *State) awaited() (ids []string) {
	may := map[rules.Question]func(d int) bool{
		rules.AskDeploy: s.AwaitsDeployment, rules.AskHide: s.IsUnplaced,
		rules.AskEntry: s.IsDue, rules.AskShoot: s.CanShoot, rules.AskFlak: s.HasFlak,
		rules.AskOrders: s.mayBeOrdered, rules.AskMove: s.mayBeOrdered,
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

// mayBeOrdered reports whether a detachment can take any orders now.
func (s *State) mayBeOrdered(d int) bool {
	for o := range rules.OrderNames {
		if s.CheckOrder(d, rules.Order(o)) == nil {
			return true
		}
	}
	return false
}
