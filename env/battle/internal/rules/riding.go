package rules

import (
	"cmp"

	"github.com/sandtable/sandtable/env"
)

// How well a unit is crewed (B8).
const (
	// NoCrew does nothing.
	NoCrew = iota
	// ShortCrew moves or attacks.
	ShortCrew
	// FullCrew does both.
	FullCrew
)

// CrewOf returns how well some troops crew a card. Only a vehicle needs any.
func (c *Card) CrewOf(troops int) int {
	if troops >= c.CrewNeeded {
		return FullCrew
	}
	return min(troops, ShortCrew)
}

// Crew returns how well a unit is crewed.
func (u *Unit) Crew() int { return u.CrewOf(int(u.Riders)) }

// can reports whether a unit that is on the map or circling may still do a deed this turn.
func (u *Unit) can(deed uint8) bool {
	crew := u.Crew()
	return u.Done&deed == 0 && (crew == FullCrew || crew == ShortCrew && u.Done == 0)
}

func (u *Unit) CanMove() bool { return u.can(moved) }

func (u *Unit) CanAttack() bool { return u.can(attacked) }

func (u *Unit) HasSeat() bool { return int(u.Riders) < u.Seats && u.Place != Disabled }

// Stop returns the square around which troops enter and leave a carrier: its own, or a flyby aircraft's berth (B9).
func (u *Unit) Stop() Square {
	if u.Place == Circling {
		return u.Berth
	}
	return u.At
}

// Serves reports whether a troop may enter a carrier from a square, or leave to it, were the square free (B9).
func (u *Unit) Serves(q Square) bool { return q.Distance(u.Stop()) <= 1 }

// checkServes returns why troops cannot use a square to enter or leave a carrier, or nil.
func (u *Unit) checkServes(q Square) error {
	switch {
	case u.Serves(q):
		return nil
	case u.Kind == Flyby:
		return env.Refuse("B9", "%v is not on or next to %v, the berth of %v", q, u.Berth, u)
	}
	return env.Refuse("B9", "%v is not next to %v", q, u)
}

// CheckSeat returns why the deciding seat may not put a card aboard a carrier, or nil (B9).
func (s *State) CheckSeat(c *Card, carrier *Unit) error {
	switch {
	case c.Kind != Infantry:
		return env.Refuse("B9", "only infantry ride")
	case carrier.Side() != s.ToPlay:
		return env.Refuse("B9", "%v belongs to the other side", carrier)
	case !carrier.HasSeat():
		return env.Refuse("B9", "%v has no free seat", carrier)
	}
	return nil
}

func (s *State) checkTransfer(u *Unit, o Action) error {
	switch {
	case u.Done&Transferred != 0:
		return env.Refuse("B9", "%v has already entered or left this turn", u)
	case o.Verb == Leave && u.Place != Aboard:
		return env.Refuse("B9", "%v is not aboard anything", u)
	case o.Verb == Leave:
		return cmp.Or(s.Units[u.Carrier].checkServes(o.To), s.checkVacant(u.Card, o.To))
	case u.Place == Aboard:
		return env.Refuse("B9", "%v is already aboard %v", u, &s.Units[u.Carrier])
	}
	carrier := &s.Units[o.Target]
	if err := s.CheckSeat(u.Card, carrier); err != nil {
		return err
	}
	return carrier.checkServes(u.At)
}

func (s *State) transfer(u *Unit, o Action, log *env.Log) {
	u.Done |= Transferred
	if o.Verb == Enter {
		u.mount(&s.Units[o.Target])
		if log != nil {
			log.Tell("enter", nil, "%v enters %v.", u, &s.Units[o.Target])
		}
		return
	}
	if log != nil {
		log.Tell("leave", nil, "%v leaves %v.", u, &s.Units[u.Carrier])
	}
	u.dismount(&s.Units[u.Carrier], o.To)
}

func (u *Unit) mount(carrier *Unit) {
	u.Place, u.At, u.Carrier = Aboard, Nowhere, carrier.ID
	carrier.Riders++
}

func (u *Unit) dismount(carrier *Unit, to Square) {
	u.Place, u.At, u.Carrier = OnMap, to, NoUnit
	carrier.Riders--
}

// Exits returns the squares that a troop can step on to from a carrier that stops at a square.
func (s *State) Exits(troop *Card, stop Square) Board {
	free := s.vacant(troop)
	return free.Within(stop, 1)
}

// bailOut sets down the troops of a carrier that has just been disabled on a
// square. Those with no room are lost, as are all aboard an aircraft (B7).
func (s *State) bailOut(carrier, by *Unit, wreck Square, log *env.Log) {
	for i := range s.Units {
		troop := &s.Units[i]
		if troop.Carrier != carrier.ID {
			continue
		}
		to := Nowhere
		if !carrier.Flies() {
			to = s.wayOut(troop, wreck)
		}
		troop.dismount(carrier, to)
		switch {
		case to == Nowhere:
			troop.wound(by, int(troop.HP), log)
			s.Disable(troop, by, "%v is lost with it.", log)
		case log != nil:
			log.Tell("set down", map[string]any{"unit": troop.ID + 1, "square": to.String()},
				"%v gets out at %v.", troop, to)
		}
	}
}

// wayOut returns the free square beside a wreck that is nearest to a troop's starting square, or Nowhere.
func (s *State) wayOut(troop *Unit, wreck Square) Square {
	exits, start, best := s.Exits(troop.Card, wreck), s.Sides[troop.Seat].Start, Nowhere
	exits.remove(wreck)
	for q := range exits.Squares() {
		if best == Nowhere || q.Distance(start) < best.Distance(start) {
			best = q
		}
	}
	return best
}
