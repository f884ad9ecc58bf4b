package rules

import (
	"fmt"
	"strings"

	"github.com/sandtable/sandtable/env"
	"github.com/sandtable/sandtable/env/kit/table"
)

// A Verb is the first word of an action.
type Verb uint8

const (
	DoRoll Verb = iota
	DoFirst
	DoSecond
	DoDeploy
	DoWithhold
	DoActivate
	DoCommand
	DoMove
	DoBoard
	DoLeave
	DoShoot
	DoCharge
	DoReady
	DoHold
	DoDecline
	DoPlace
	DoStrike
	DoLead
)

var Verbs = []string{
	"roll", "first", "second", "deploy", "withhold", "activate", "command", "move", "board", "leave",
	"shoot", "charge", "ready", "hold", "decline", "place", "strike", "lead",
}

// An Action is a legal step, from the menu or from text.
type Action struct {
	Verb Verb

	Facing table.Angle
	Unit   int16
	// Target is the unit that is charged or aimed at, the transport or the new
	// leader. Its number is 0 where it is not one model.
	Target Ref
	At     table.Point
	// With is the weapon that models fire in preference to their others.
	With *Weapon
}

// Details is what action text may say about each model or die. What it leaves
// nil follows from the action by the rulebook's shorthand.
type Details struct {
	// Plan has a placement for each of the unit's models.
	Plan []Placement
	// arms has a choice for each of the unit's models.
	arms []choice
	// Picks has an index into the volley's targets for each waiting die.
	Picks []int
}

func (s *State) Play(text string, dice env.Dice, log *env.Log) error {
	a, d, _, err := s.Read(text)
	if err != nil {
		return err
	}
	s.Take(a, d, dice, log)
	return nil
}

// Take resolves a legal action, and plays on to the next decision.
func (s *State) Take(a Action, d Details, dice env.Dice, log *env.Log) {
	u := &s.Units[a.Unit]
	switch a.Verb {
	case DoRoll:
		s.rollOff(dice, log)
		return
	case DoFirst:
		s.goFirst(s.ToPlay)
	case DoSecond:
		s.goFirst(s.ToPlay.Other())
	case DoDeploy:
		s.deploy(u, a, d.Plan, log)
	case DoWithhold:
		s.withhold(u, log)
	case DoCommand:
		s.commanded[s.ToPlay], s.again = true, true
	case DoActivate:
		s.Activate(u, log)
	case DoHold:
		s.Activate(u, log)
		s.hold(u, log)
	case DoDecline:
		u.Provoked = false
	case DoPlace, DoStrike:
		s.giveOut(d.Picks, dice, log)
	case DoLead:
		s.Appoint(u, s.Find(a.Target), log)
	default:
		s.act(u, a, d, dice, log)
	}
	s.Advance(dice, log)
}

// act resolves one of the four actions, or a reaction (E4, E17).
func (s *State) act(u *Unit, a Action, d Details, dice env.Dice, log *env.Log) {
	reaction := s.Phase == Reacting
	if reaction {
		u.Reacted, u.Provoked = true, false
	} else {
		s.Activate(u, log)
	}
	// Who takes part is settled before the action is counted, which may bring models back into command.
	switch a.Verb {
	case DoShoot:
		s.Aim(&s.Volley, u, a, d.arms)
	case DoReady:
		s.MakeReady(u)
	case DoMove, DoCharge, DoLeave:
		s.GoTo(u, a, d.Plan, log)
	case DoBoard:
		// The range of reactions is measured to where the models stood (E22).
		if !reaction {
			s.provoke(u)
		}
		s.board(u, a.Target)
	}
	if !reaction {
		s.spend(u)
	}
	s.checkCommand(u, log)
	switch {
	case a.Verb == DoShoot:
		s.shoot(dice, log)
	case a.Verb == DoCharge:
		s.engage(u)
	case !reaction:
		s.provoke(u)
	}
}

// TakesPart reports whether a model joins in its unit's next action or reaction (E20).
func (s *State) TakesPart(m *Model) bool { return m.OutOfCommand == 0 || s.Phase == Reacting }

// ActionText writes an action in shorthand. Picks are the targets of the dice that it gives out, if any.
func (s *State) ActionText(a Action, picks []int) string {
	head := fmt.Sprintf("%s %d", Verbs[a.Verb], a.Unit+1)
	switch a.Verb {
	case DoRoll, DoFirst, DoSecond, DoCommand:
		return Verbs[a.Verb]
	case DoDeploy, DoBoard:
		if a.Target.Number > 0 {
			return fmt.Sprintf("%s in %v", head, a.Target)
		}
		return fmt.Sprintf("%s at %v facing %d", head, a.At, a.Facing)
	case DoMove, DoLeave:
		return fmt.Sprintf("%s to %v facing %d", head, a.At, a.Facing)
	case DoShoot:
		if a.With != nil {
			return fmt.Sprintf("%s at %v with %s", head, a.At, a.With.Name)
		}
		return fmt.Sprintf("%s at %v", head, a.At)
	case DoCharge:
		return fmt.Sprintf("%s at %v", head, a.Target)
	case DoLead:
		return fmt.Sprintf("lead %v", a.Target)
	case DoPlace, DoStrike:
		words := []string{Verbs[a.Verb]}
		for _, t := range picks {
			words = append(words, s.Models[s.Volley.Targets[t].Model].Ref().String())
		}
		return strings.Join(words, " ")
	}
	return head
}
