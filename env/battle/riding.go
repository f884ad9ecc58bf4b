package battle

import (
	"github.com/sandtable/sandtable/env"
	"github.com/sandtable/sandtable/env/internal/phrase"
)

// fullCrew is how many troops let a vehicle both move and attack (B8).
const fullCrew = 2

// crew returns the hands that work a unit, up to a full crew. Only vehicles need troops for it.
func (u *unit) crew() int {
	if u.kind != vehicle {
		return fullCrew
	}
	return min(int(u.riders), fullCrew)
}

// can reports whether a unit that is on the map or circling may still do a deed this turn.
func (u *unit) can(deed uint8) bool {
	crew := u.crew()
	return u.done&deed == 0 && (crew == fullCrew || crew > 0 && u.done == 0)
}

func (u *unit) canMove() bool { return u.can(moved) }

func (u *unit) canAttack() bool { return u.can(attacked) }

func (u *unit) hasSeat() bool { return u.place == onMap && int(u.riders) < u.Seats }

// checkSeat returns why the deciding seat may not put a card aboard a carrier, or nil (B9).
func (s *state) checkSeat(c *card, carrier *unit) error {
	switch {
	case c.kind != infantry:
		return phrase.Refuse("B9", "only infantry ride")
	case carrier.side() != s.seat:
		return phrase.Refuse("B9", "%v belongs to the other side", carrier)
	case !carrier.hasSeat():
		return phrase.Refuse("B9", "%v has no free seat", carrier)
	}
	return nil
}

func (s *state) checkTransfer(u *unit, o order) error {
	switch {
	case u.done&transferred != 0:
		return phrase.Refuse("B9", "%v has already entered or left this turn", u)
	case o.verb == leave && u.place != aboard:
		return phrase.Refuse("B9", "%v is not aboard anything", u)
	case o.verb == leave && o.to.distance(s.units[u.carrier].at) != 1:
		return phrase.Refuse("B9", "%v is not next to %v", o.to, &s.units[u.carrier])
	case o.verb == leave:
		return s.checkVacant(u.card, o.to)
	case u.place == aboard:
		return phrase.Refuse("B9", "%v is already aboard %v", u, &s.units[u.carrier])
	}
	carrier := &s.units[o.target]
	if err := s.checkSeat(u.card, carrier); err != nil {
		return err
	}
	if u.at.distance(carrier.at) != 1 {
		return phrase.Refuse("B9", "%v is not next to %v", u, carrier)
	}
	return nil
}

func (s *state) transfer(u *unit, o order, log *env.Log) {
	u.done |= transferred
	if o.verb == enter {
		u.mount(&s.units[o.target])
		if log != nil {
			phrase.Tell(log, "enter", nil, "%v enters %v.", u, &s.units[o.target])
		}
		return
	}
	if log != nil {
		phrase.Tell(log, "leave", nil, "%v leaves %v.", u, &s.units[u.carrier])
	}
	u.dismount(&s.units[u.carrier], o.to)
}

func (u *unit) mount(carrier *unit) {
	u.place, u.at, u.carrier = aboard, nowhere, carrier.id
	carrier.riders++
}

func (u *unit) dismount(carrier *unit, to square) {
	u.place, u.at, u.carrier = onMap, to, noUnit
	carrier.riders--
}

// exits returns the squares that a troop can step on to from a carrier's square.
func (s *state) exits(troop *unit, carrier square) board {
	free := s.vacant(troop.card)
	free.remove(carrier)
	return free.within(carrier, 1)
}

// bailOut sets down the troops of a carrier that has just been disabled on a
// square, each as near to its starting square as there is room (B7).
func (s *state) bailOut(carrier, by *unit, wreck square, log *env.Log) {
	start := s.sides[carrier.seat].start
	for i := range s.units {
		troop := &s.units[i]
		if troop.carrier != carrier.id {
			continue
		}
		exits, best := s.exits(troop, wreck), nowhere
		for q := range exits.squares() {
			if !carrier.flies() && (best == nowhere || q.distance(start) < best.distance(start)) {
				best = q
			}
		}
		troop.dismount(carrier, best)
		switch {
		case best == nowhere:
			troop.wound(by, int(troop.hp), log)
			s.disable(troop, by, "%v is lost with it.", log)
		case log != nil:
			phrase.Tell(log, "set down", map[string]any{"unit": troop.id + 1, "square": best.String()}, "%v gets out at %v.", troop, best)
		}
	}
}
