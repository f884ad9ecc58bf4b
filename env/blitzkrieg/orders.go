package blitzkrieg

import "github.com/sandtable/sandtable/env"

// An order is a detachment's orders (C3), or its flyers' mission (C13).
type order uint8

const (
	advance order = iota
	assault
	march
	overwatch
	flakWatch
	bombard
	groundAttack
	intercept
)

var orderNames = []string{"advance", "assault", "march", "overwatch", "flak", "bombard", "attack", "intercept"}

// asksForOrders has the sides declare in turn, until each has passed or has nothing left to declare.
func (s *state) asksForOrders() bool {
	for _, seat := range [...]env.Seat{s.mover, s.mover.Other()} {
		if !s.passed[seat] && (s.find(seat, s.takesOrders) != none || seat == defender && s.markersUp() > 0) {
			return s.asks(seat, askOrders, none)
		}
	}
	return false
}

func (s *state) takesOrders(d int) bool {
	det, r := &s.detachments[d], &s.rosters[d]
	switch {
	case det.status != fielded || det.is(ordered|broken):
		return false
	case r.class == flyer:
		return s.readyFlyers(d) != 0
	}
	return r.class == troops || r.abilities&artillery != 0
}

var (
	errNoOrders = refuse("C3", "that detachment is not in play, or is Broken, or has its orders, or takes none")
	errUnsuited = refuse("C3", "those orders are not for that detachment")
	errTooLate  = refuse("C5", "a bombardment is declared in the Start phase")
)

func (s *state) checkOrder(d int, o order) *env.Refusal {
	if !s.takesOrders(d) {
		return errNoOrders
	}
	return s.checkSuits(d, o)
}

func (s *state) checkSuits(d int, o order) *env.Refusal {
	r := &s.rosters[d]
	switch o {
	case groundAttack, intercept:
		return unless(r.class == flyer, errUnsuited)
	case flakWatch:
		return unless(r.class == troops && r.abilities&flak != 0, errUnsuited)
	case bombard:
		if s.stage != givingOrders {
			return errTooLate
		}
		return unless(r.class != flyer && r.abilities&artillery != 0, errUnsuited)
	}
	return unless(r.class == troops, errUnsuited)
}

func (s *state) giveOrder(d int, o order) {
	det := &s.detachments[d]
	det.order = o
	det.flags |= ordered
	switch {
	case o != overwatch:
	case s.leads(d):
		det.flags |= tested
	default:
		det.order = advance
		det.flags |= stalled
	}
}

// posted reports whether a unit is tied down by Flak orders or a bombardment, and so neither moves nor shoots as usual.
func (s *state) posted(u int) bool {
	o := s.detachments[s.owners[u]].order
	return o == flakWatch && s.cards[u].has(flak) || o == bombard && s.cards[u].has(artillery)
}
