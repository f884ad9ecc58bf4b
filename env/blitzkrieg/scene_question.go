package blitzkrieg

// What the page asks of the deciding seat.

import (
	"fmt"

	"github.com/sandtable/sandtable/env"
	"github.com/sandtable/sandtable/env/internal/scene"
)

// wholeTable is the focus of a decision that is made by pointing, and about no one card.
const wholeTable = "table"

// prompts says what each question asks, and what it means to pass.
var prompts = map[question]struct{ prompt, pass string }{
	askEdge:      {"Choose the edge or corner from which the Attacker comes.", ""},
	askObjective: {"Place an objective in the Defender's half.", "There is no room"},
	askMarker:    {"Place a hidden set-up marker. You choose later what each hides.", ""},
	askDeploy:    {"Deploy your war engines.", "There is no room"},
	askFortify:   {"Dig trenches and lay razorwire, if you wish.", "Done"},
	askHide:      {"In secret, put each detachment that starts on the table under a marker.", "Done"},
	askEntry:     {"Mark the point on the edge where a detachment comes on.", ""},
	askOrders:    {"Give one detachment special orders. Those without any Advance.", "No more orders"},
	askFirst:     {"You have the initiative. Who goes first in this phase?", ""},
	askMove:      {"Move each detachment.", ""},
	askIntercept: {"Enemy flyers are attacking. Send up interceptors?", "Let them through"},
	askShoot:     {"Pick a detachment, and then its target.", "Pass"},
	askDeal:      {"Deal the dice that were kept. A die kills if it reaches the unit's Armour.", ""},
	askAssault:   {"Charge into contact, or close for a firefight.", ""},
	askFight:     {"Choose the next combat.", "No combat is left"},
	askRetreat:   {"Broken! Retreat up to 20 cm: units left within 15 cm of the enemy are lost.", ""},
	askCapture:   {"The objective is captured. Whose Army Morale changes?", "Nothing is captured"},
	askOffer:     {"You may reveal a marker now. Hidden detachments neither move nor shoot.", "Stay hidden"},
	askReveal:    {"The enemy is within 15 cm of a marker, which must be revealed.", ""},
	askTrap:      {"The dummy was trapped: spring a booby trap, or lay a minefield.", ""},
}

func (s *state) allows(action string) bool {
	_, refusal := s.read(action)
	return refusal == nil
}

func (s *state) drawDecision() *scene.Decision {
	if s.seat == env.Nobody || s.erased && s.seat == defender {
		return nil
	}
	d := &scene.Decision{Prompt: prompts[s.ask].prompt, Rule: questions[s.ask].rule, Ready: s.awaited()}
	offer := func(label, action string) {
		if s.allows(action) {
			d.Buttons = append(d.Buttons, scene.Button{Label: label, Action: action})
		}
	}
	switch s.ask {
	case askObjective, askMarker, askFortify, askDeal, askTrap:
		d.Focus = wholeTable
	case askIntercept, askRetreat, askReveal:
		d.Urgent = true
	}
	if len(d.Ready) > 0 && s.ask != askOffer && s.ask != askFirst {
		d.Focus = d.Ready[0]
	}
	for _, name := range frontNames {
		offer(scene.Title(name), "edge "+name)
	}
	for i, r := range s.rosters {
		offer("Fight with "+s.called(i), "fight "+r.id)
		offer("Intercept with "+s.called(i), "intercept "+r.id)
	}
	offer("Draw at random", "draw")
	offer("Go first", "first")
	offer("Go second", "second")
	offer("Raise yours by D6", "capture raise")
	offer("Lower the enemy's by D6", "capture lower")
	offer("Booby trap", "trap")
	offer(either(s.ask == askShoot && s.active != none, "Cease fire", prompts[s.ask].pass), "pass")
	return d
}

// awaited lists the detachments and markers that the coming decision can be about.
func (s *state) awaited() (ids []string) {
	may := map[question]func(d int) bool{
		askDeploy: s.awaitsDeployment, askHide: s.isUnplaced, askEntry: s.isDue, askOrders: s.takesOrders, askShoot: s.canShoot,
	}[s.ask]
	for d := s.sides[s.seat].first; d < s.sides[s.seat].end; d++ {
		if id := s.rosters[d].id; may != nil && may(d) || s.allows("hold "+id) {
			ids = append(ids, id)
		}
	}
	for m := range s.markers {
		if s.allows(fmt.Sprint("reveal ", markerID(m))) {
			ids = append(ids, markerID(m))
		}
	}
	return ids
}
