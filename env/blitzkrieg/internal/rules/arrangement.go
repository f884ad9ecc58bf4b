package rules

import (
	"slices"

	"github.com/sandtable/sandtable/env"
)

// Arrange takes a step of a scenario's set-up that no player could take now, and reports whether it did.
// A set-up may hide vehicles on any ground, and need not pass when it has laid its works or hidden its detachments.
func (s *State) Arrange(text string, dice *env.FixedDice) bool {
	a, refusal := s.Read(text)
	pass := &Action{Verb: DoPass}
	switch {
	case a == nil:
		return false
	case s.Stage == GivingOrders && s.Ask == AskOrders:
		return s.arrangeOrders(a, dice)
	case refusal == nil || refusal == errMarkerGround:
		s.Take(a, dice, nil)
		return true
	case (s.Ask == AskFortify || s.Ask == AskHide) && !slices.Contains(Questions[s.Ask].verbs, a.Verb) &&
		s.Check(pass) == nil:
		s.Take(pass, dice, nil)
		return s.Arrange(text, dice)
	}
	return false
}

// arrangeOrders lets a set-up give any orders in the Start phase, and in any
// sequence. The step that has dice is the last, as those draw the first counter.
func (s *State) arrangeOrders(a *Action, dice *env.FixedDice) bool {
	s.Dice = dice
	defer func() { s.Dice, s.Rolls = nil, s.Rolls[:0] }()
	if !s.declareOutOfTurn(a) {
		return false
	}
	if len(dice.Rolls) > 0 {
		s.passed = [2]bool{true, true}
		s.Advance()
	}
	return true
}

// declareOutOfTurn carries out an action of the Start phase for whichever side it belongs to.
func (s *State) declareOutOfTurn(a *Action) bool {
	switch d, o := int(a.Who), Order(a.Word); a.Verb {
	case DoOrder:
		if s.CheckSuits(d, o) != nil || !s.declares(d, o) && (o > Overwatch || !s.TakesOrders(d)) {
			return false
		}
		s.GiveOrder(d, o)
	case DoReveal:
		asked := s.ToPlay
		s.ToPlay = Defender
		legal := s.checkReveal(a) == nil
		if legal {
			s.reveal(a)
		}
		s.ToPlay = asked
		return legal
	default:
		return a.Verb == DoPass
	}
	return true
}
