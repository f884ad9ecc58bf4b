package evolution

import (
	"github.com/sandtable/sandtable/env"
	"github.com/sandtable/sandtable/env/internal/table"
)

// A verb is the first word of an action.
type verb uint8

const (
	doRoll verb = iota
	doFirst
	doSecond
	doDeploy
	doWithhold
	doActivate
	doCommand
	doMove
	doBoard
	doLeave
	doShoot
	doCharge
	doReady
	doHold
	doDecline
	doPlace
	doStrike
	doLead
)

var verbs = []string{
	"roll", "first", "second", "deploy", "withhold", "activate", "command", "move", "board", "leave",
	"shoot", "charge", "ready", "hold", "decline", "place", "strike", "lead",
}

// An action is a legal step, from the menu or from text.
type action struct {
	verb verb
	// purpose is why the menu offers a move, and end about where the unit would then be.
	purpose purpose
	// policy is how the menu would give out waiting dice.
	policy policy
	facing table.Angle
	unit   int16
	// target is the unit that is charged or aimed at, the transport or the new
	// leader. Its number is 0 where it is not one model.
	target  ref
	at, end point
	// with is the weapon that models fire in preference to their others.
	with *weapon
}

// details is what action text may say about each model or die. What it leaves
// nil follows from the action by the rulebook's shorthand.
type details struct {
	// plan has a placement for each of the unit's models.
	plan []placement
	// arms has a choice for each of the unit's models.
	arms []choice
	// picks has an index into the volley's targets for each waiting die.
	picks []int
}

func (s *state) Step(entry int, dice env.Dice, log *env.Log) {
	s.Menu()
	s.take(s.menu[entry], details{}, dice, log)
}

func (s *state) Play(text string, dice env.Dice, log *env.Log) error {
	a, d, _, err := s.read(text)
	if err != nil {
		return err
	}
	s.take(a, d, dice, log)
	return nil
}

// take resolves a legal action, and plays on to the next decision.
func (s *state) take(a action, d details, dice env.Dice, log *env.Log) {
	s.menu = s.menu[:0]
	s.survey.forget()
	u := &s.units[a.unit]
	switch a.verb {
	case doRoll:
		s.rollOff(dice, log)
		return
	case doFirst:
		s.goFirst(s.seat)
	case doSecond:
		s.goFirst(s.seat.Other())
	case doDeploy:
		s.deploy(u, a, d.plan, log)
	case doWithhold:
		s.withhold(u, log)
	case doCommand:
		s.commanded[s.seat], s.again = true, true
	case doActivate:
		s.activate(u, log)
	case doHold:
		s.activate(u, log)
		s.hold(u, log)
	case doDecline:
		u.provoked = false
	case doPlace, doStrike:
		s.giveOut(a, d.picks, dice, log)
	case doLead:
		s.appoint(u, s.find(a.target), log)
	default:
		s.act(u, a, d, dice, log)
	}
	s.advance(dice, log)
}

// act resolves one of the four actions, or a reaction (E4, E17).
func (s *state) act(u *unit, a action, d details, dice env.Dice, log *env.Log) {
	reaction := s.phase == reacting
	if reaction {
		u.reacted, u.provoked = true, false
	} else {
		s.activate(u, log)
	}
	// Who takes part is settled before the action is counted, which may bring models back into command.
	switch a.verb {
	case doShoot:
		s.aim(&s.volley, u, a, d.arms)
	case doReady:
		s.makeReady(u)
	case doMove, doCharge, doLeave:
		s.goTo(u, a, d.plan, log)
	case doBoard:
		s.board(u, a.target)
	}
	if !reaction {
		s.spend(u)
	}
	s.checkCommand(u, log)
	switch {
	case a.verb == doShoot:
		s.shoot(dice, log)
	case a.verb == doCharge:
		s.engage(u)
	case !reaction:
		s.provoke(u)
	}
}

// takesPart reports whether a model joins in its unit's next action or reaction (E20).
func (s *state) takesPart(m *model) bool { return m.astray == 0 || s.phase == reacting }
