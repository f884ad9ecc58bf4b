package rules

import (
	"github.com/sandtable/sandtable/env"
	"github.com/sandtable/sandtable/env/internal/cond"
)

// An Order is a detachment's orders (C3), or its flyers' mission (C13).
// FlakWatch and Bombard are only declared: a detachment keeps them as flags, as it may have both.
type Order uint8

const (
	Advance Order = iota
	Assault
	March
	Overwatch
	FlakWatch
	Bombard
	GroundAttack
	Intercept
)

var OrderNames = []string{"advance", "assault", "march", "overwatch", "flak", "bombard", "attack", "intercept"}

// asksForOrders has the sides declare in turn, until each has passed or has nothing left to declare (C2).
func (s *State) asksForOrders() bool {
	for _, seat := range [...]env.Seat{s.Mover, s.Mover.Other()} {
		if !s.passed[seat] && (s.Find(seat, s.MayDeclare) != None || seat == Defender && s.MarkersUp() > 0) {
			return s.asks(seat, AskOrders, None)
		}
	}
	return false
}

// MayDeclare reports whether a detachment has a mission, Flak orders or a bombardment that it could declare.
func (s *State) MayDeclare(d int) bool {
	return s.declares(d, GroundAttack) || s.declares(d, FlakWatch) || s.declares(d, Bombard)
}

func (s *State) declares(d int, o Order) bool {
	det, r := &s.Detachments[d], &s.Rosters[d]
	switch {
	case det.Status != Fielded || det.Is(Broken|Dropping):
		return false
	case o >= GroundAttack:
		return r.Class == Flyer && !det.Is(Ordered) && s.ReadyFlyers(d) != 0
	case det.Order == March || det.Order == Assault || det.Is(Stalled|cond.If(o == Bombard, Bombarding, OnFlak)):
		return false
	}
	needs := cond.If(o == Bombard, Artillery, Flak)
	for u := r.First; u < r.End && r.suits(o); u++ {
		if s.Cards[u].Has(needs) && s.Units[u].Place != Lost && !s.Reloading(u) {
			return true
		}
	}
	return false
}

// TakesOrders reports whether a detachment has yet to be given the orders that come with its move.
func (s *State) TakesOrders(d int) bool {
	det := &s.Detachments[d]
	return det.Status == Fielded && s.Rosters[d].Class == Troops && !det.Is(Ordered|Broken)
}

func (s *State) mayWatch(d int) bool { return s.Detachments[d].Is(mayWatch) }

var (
	errNoOrders = env.Refuse("C3", "that detachment is not in play, or is Broken, or has its orders, or takes none")
	errUnsuited = env.Refuse("C3", "those orders are not for that detachment")
	errTooEarly = env.Refuse("C2", "a detachment takes those orders when it comes to move")
	errTooLate  = env.Refuse("C2", "missions, Flak orders and bombardments are declared in the Start phase")
	errLanding  = env.Refuse("C16", "a detachment that lands from the air takes Advance or Assault orders")
	errNoWatch  = env.Refuse("C5", "the detachment that has fired its bombardment may go on Overwatch")
)

func (s *State) CheckOrder(d int, o Order) *env.Refusal {
	if refusal := s.CheckSuits(d, o); refusal != nil {
		return refusal
	}
	switch {
	case s.Stage == GivingOrders && o <= Overwatch:
		return errTooEarly
	case s.Stage == GivingOrders:
		return unless(s.declares(d, o), errNoOrders)
	case s.Stage != Moving:
		return unless(o == Overwatch && s.mayWatch(d), errNoWatch)
	case s.Active != None && s.Active != d:
		return errUnfinished
	case !s.TakesOrders(d) || s.Active != d && !s.MayMove(d):
		return errNoOrders
	}
	return unless(o <= Assault || !s.Detachments[d].Is(Dropping|Landed), errLanding)
}

// CheckSuits holds orders to the kind of detachment, and to the phase if they are declared.
func (s *State) CheckSuits(d int, o Order) *env.Refusal {
	if !s.Rosters[d].suits(o) {
		return errUnsuited
	}
	return unless(o <= Overwatch || s.Stage == GivingOrders, errTooLate)
}

func (r *Roster) suits(o Order) bool {
	switch o {
	case GroundAttack, Intercept:
		return r.Class == Flyer
	case FlakWatch:
		return r.Class == Troops && r.Abilities&Flak != 0
	case Bombard:
		return r.Class != Flyer && r.Abilities&Artillery != 0
	}
	return r.Class == Troops
}

// order carries out the action of giving orders. In the Movement phase the detachment's move comes next.
func (s *State) order(d int, o Order) {
	det := &s.Detachments[d]
	det.Flags &^= mayWatch
	s.GiveOrder(d, o)
	switch {
	case s.Stage == GivingOrders:
		s.Mover = s.ToPlay.Other()
	case s.Stage != Moving:
	case det.Is(Stalled):
		s.FinishMove(d)
	default:
		s.Active = d
		if det.Is(Dropping) {
			s.drop(d)
		}
	}
}

// forgoOrders passes: for the rest of the Start phase, or over the Overwatch that may follow a bombardment.
func (s *State) forgoOrders() {
	if s.Stage == GivingOrders {
		s.passed[s.ToPlay] = true
	} else {
		s.Detachments[s.Actor].Flags &^= mayWatch
	}
}

// GiveOrder sets a detachment's orders, and takes the test for Overwatch.
func (s *State) GiveOrder(d int, o Order) {
	det := &s.Detachments[d]
	det.Flags |= Ordered
	switch {
	case o == FlakWatch:
		det.Order = Overwatch
		det.Flags |= OnFlak
	case o == Bombard:
		det.Flags |= Bombarding
	case o != Overwatch:
		det.Order = o
	case s.leads(d):
		det.Order = o
		det.Flags |= tested
	default:
		det.Flags |= Stalled
	}
	if s.Stage == Moving {
		s.shareOrders(d)
	}
}

// Stance returns the one word that best says what a detachment has been told to do.
func (d *Detachment) Stance() Order {
	switch {
	case d.Is(OnFlak):
		return FlakWatch
	case d.Is(Bombarding) && d.Order == Advance:
		return Bombard
	}
	return d.Order
}

// posted reports whether a unit is tied down by Flak orders or a bombardment, and so neither moves nor shoots as usual.
func (s *State) posted(u int) bool {
	return s.Cards[u].Has(Flak|Artillery) && (s.MansFlak(u) || s.bombards(u))
}

// MansFlak reports whether a unit is a Flak unit on Flak orders.
func (s *State) MansFlak(u int) bool {
	return s.Cards[u].Has(Flak) && s.Detachments[s.Owners[u]].Is(OnFlak)
}

func (s *State) bombards(u int) bool {
	return s.Cards[u].Has(Artillery) && s.Detachments[s.Owners[u]].Is(Bombarding)
}

var OrderEffects = []string{
	Advance:      "One move, and full fire",
	Assault:      "One move and half fire, and then it must assault",
	March:        "A long move and no fire; it is easier to hit",
	Overwatch:    "A short move, and misses are rolled again",
	FlakWatch:    "Its flak stays put and fires at flyers, and the rest are on Overwatch",
	Bombard:      "Its artillery stays put and fires around the enemy's move, and the rest make a short move",
	GroundAttack: "It flies in during your movement",
	Intercept:    "It waits for enemy flyers",
}
