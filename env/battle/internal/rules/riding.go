package rules

import "github.com/sandtable/sandtable/env"

// FullCrew is how many troops let a vehicle both move and attack (B8).
const FullCrew = 2

// Crew returns the hands that work a unit, up to a full crew. Only vehicles need troops for it.
func (u *Unit) Crew() int {
	if u.Kind != Vehicle {
		return FullCrew
	}
	return min(int(u.Riders), FullCrew)
}

// can reports whether a unit that is on the map or circling may still do a deed this turn.
func (u *Unit) can(deed uint8) bool {
	crew := u.Crew()
	return u.Done&deed == 0 && (crew == FullCrew || crew > 0 && u.Done == 0)
}

func (u *Unit) CanMove() bool { return u.can(moved) }

func (u *Unit) CanAttack() bool { return u.can(attacked) }

func (u *Unit) HasSeat() bool { return u.Place == OnMap && int(u.Riders) < u.Seats }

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
	case o.Verb == Leave && o.To.Distance(s.Units[u.Carrier].At) != 1:
		return env.Refuse("B9", "%v is not next to %v", o.To, &s.Units[u.Carrier])
	case o.Verb == Leave:
		return s.checkVacant(u.Card, o.To)
	case u.Place == Aboard:
		return env.Refuse("B9", "%v is already aboard %v", u, &s.Units[u.Carrier])
	}
	carrier := &s.Units[o.Target]
	if err := s.CheckSeat(u.Card, carrier); err != nil {
		return err
	}
	if u.At.Distance(carrier.At) != 1 {
		return env.Refuse("B9", "%v is not next to %v", u, carrier)
	}
	return nil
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

// Exits returns the squares that a troop can step on to from a carrier's square.
func (s *State) Exits(troop *Unit, carrier Square) Board {
	free := s.vacant(troop.Card)
	free.remove(carrier)
	return free.Within(carrier, 1)
}

// bailOut sets down the troops of a carrier that has just been disabled on a
// square, each as near to its starting square as there is room (B7).
func (s *State) bailOut(carrier, by *Unit, wreck Square, log *env.Log) {
	start := s.Sides[carrier.Seat].Start
	for i := range s.Units {
		troop := &s.Units[i]
		if troop.Carrier != carrier.ID {
			continue
		}
		exits, best := s.Exits(troop, wreck), Nowhere
		for q := range exits.Squares() {
			if !carrier.Flies() && (best == Nowhere || q.Distance(start) < best.Distance(start)) {
				best = q
			}
		}
		troop.dismount(carrier, best)
		switch {
		case best == Nowhere:
			troop.wound(by, int(troop.HP), log)
			s.Disable(troop, by, "%v is lost with it.", log)
		case log != nil:
			log.Tell("set down", map[string]any{"unit": troop.ID + 1, "square": best.String()},
				"%v gets out at %v.", troop, best)
		}
	}
}
