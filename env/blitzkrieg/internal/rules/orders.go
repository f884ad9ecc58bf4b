package rules

import "github.com/sandtable/sandtable/env"

// An Order is a detachment's orders (C3), or its flyers' mission (C13).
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

// asksForOrders has the sides declare in turn, until each has passed or has nothing left to declare.
func (s *State) asksForOrders() bool {
	for _, seat := range [...]env.Seat{s.Mover, s.Mover.Other()} {
		if !s.passed[seat] && (s.Find(seat, s.TakesOrders) != None || seat == Defender && s.MarkersUp() > 0) {
			return s.asks(seat, AskOrders, None)
		}
	}
	return false
}

func (s *State) TakesOrders(d int) bool {
	det, r := &s.Detachments[d], &s.Rosters[d]
	switch {
	case det.Status != Fielded || det.Is(ordered|Broken):
		return false
	case r.Class == Flyer:
		return s.ReadyFlyers(d) != 0
	}
	return r.Class == Troops || r.Abilities&Artillery != 0
}

var (
	errNoOrders = env.Refuse("C3", "that detachment is not in play, or is Broken, or has its orders, or takes none")
	errUnsuited = env.Refuse("C3", "those orders are not for that detachment")
	errTooLate  = env.Refuse("C5", "a bombardment is declared in the Start phase")
)

func (s *State) CheckOrder(d int, o Order) *env.Refusal {
	if !s.TakesOrders(d) {
		return errNoOrders
	}
	return s.CheckSuits(d, o)
}

func (s *State) CheckSuits(d int, o Order) *env.Refusal {
	r := &s.Rosters[d]
	switch o {
	case GroundAttack, Intercept:
		return unless(r.Class == Flyer, errUnsuited)
	case FlakWatch:
		return unless(r.Class == Troops && r.Abilities&Flak != 0, errUnsuited)
	case Bombard:
		if s.Stage != GivingOrders {
			return errTooLate
		}
		return unless(r.Class != Flyer && r.Abilities&Artillery != 0, errUnsuited)
	}
	return unless(r.Class == Troops, errUnsuited)
}

func (s *State) giveOrder(d int, o Order) {
	det := &s.Detachments[d]
	det.Order = o
	det.Flags |= ordered
	switch {
	case o != Overwatch:
	case s.leads(d):
		det.Flags |= tested
	default:
		det.Order = Advance
		det.Flags |= Stalled
	}
}

// posted reports whether a unit is tied down by Flak orders or a bombardment, and so neither moves nor shoots as usual.
func (s *State) posted(u int) bool {
	o := s.Detachments[s.Owners[u]].Order
	return o == FlakWatch && s.Cards[u].Has(Flak) || o == Bombard && s.Cards[u].Has(Artillery)
}

var OrderEffects = []string{
	"One move, and full fire", "One move and half fire, and then it must assault",
	"Three moves and no fire; it is easier to hit",
	"5 cm of move, and misses are rolled again", "Its flak stays put, and fires at flyers",
	"Its artillery stays put, and fires around the enemy's move",
	"It flies in during your movement", "It waits for enemy flyers",
}
