package ai

import "github.com/sandtable/sandtable/env/battle/internal/rules"

// MaxMenu is the most entries that a menu has.
const MaxMenu = 32

// An entry is an order on the menu, with the spot on which it leaves its unit.
type entry struct {
	rules.Action
	spot spot
}

// offer adds an entry, unless the menu has it or is full.
func (s *State) offer(o rules.Action, p *spot) {
	for i := range s.Entries {
		if s.Entries[i].Action == o {
			return
		}
	}
	if len(s.Entries) < MaxMenu {
		s.Entries = append(s.Entries, entry{o, *p})
	}
}

func (s *State) offerVerb(v rules.Verb) { s.offer(rules.NewAction(v, rules.NoUnit), &spot{}) }

func (s *State) buildMenu() {
	switch s.Phase {
	case rules.Buying:
		s.offerPurchases()
	case rules.RollingForTurn, rules.RollingForStart:
		s.offerVerb(rules.Roll)
	case rules.ChoosingTurn:
		s.offerVerb(rules.GoFirst)
		s.offerVerb(rules.GoSecond)
	case rules.ChoosingStart:
		for _, q := range s.Terrain.Starts {
			if q != s.Sides[s.ToPlay.Other()].Start {
				o := rules.NewAction(rules.TakeStart, rules.NoUnit)
				o.To = q
				s.offer(o, &spot{at: q})
			}
		}
	case rules.Deploying:
		s.offerDeployments()
		if s.Waiting() == nil {
			s.offerVerb(rules.Finish)
		}
	default:
		s.offerTurn()
	}
}

// offerPurchases offers every card that can be bought. Money left over is worth
// nothing, so it offers to stop only when there is little else.
func (s *State) offerPurchases() {
	money := s.Money(s.ToPlay)
	for i := range s.Armies[s.ToPlay].Units {
		if s.Sides[s.ToPlay].CanBuy(&s.Armies[s.ToPlay].Units[i], money) {
			o := rules.NewAction(rules.Buy, rules.NoUnit)
			o.Card = uint8(i)
			s.offer(o, &spot{})
		}
	}
	if len(s.Entries) < 2 {
		s.offerVerb(rules.Finish)
	}
}

// offerTurn offers the arrival of reserves, then entering and leaving, and then
// the orders of one unit at a time, by number. Those that can attack come first;
// then flyby aircraft, when the fewest guns are left to fire at them; and then
// the moves that are left, when all the dice have been seen.
func (s *State) offerTurn() {
	if s.Waiting() != nil {
		s.offerDeployments()
		return
	}
	if s.Phase != rules.Acting && s.offerTransfers(false) {
		return
	}
	s.listTargets()
	if s.offerNextUnit(rules.OnMap, true) || s.offerNextUnit(rules.Circling, false) ||
		s.offerNextUnit(rules.OnMap, false) {
		return
	}
	s.here = spot{}
	if s.Phase == rules.Acting || !s.offerTransfers(true) {
		s.offerVerb(rules.EndTurn)
	}
}

// offerNextUnit offers the orders of the first unit in a place that has any, or
// of the first with a target, and reports whether there is one.
func (s *State) offerNextUnit(where rules.Place, withTarget bool) bool {
	for i := range s.Units {
		u := &s.Units[i]
		if u.Side() != s.ToPlay || u.Place != where ||
			!u.CanMove() && !u.CanAttack() || withTarget && !s.hasProspect(u) {
			continue
		}
		if where == rules.Circling {
			s.offerFlights(u)
		} else {
			s.offerActions(u)
		}
		if len(s.Entries) > 0 {
			return true
		}
	}
	return false
}

// mostTransfers bounds the orders to enter and leave on one menu.
const mostTransfers = 16

// offerTransfers offers troops the seats next to them, and a way out to those
// that could then attack or are airlifted, or to all. It reports whether there is any such order.
func (s *State) offerTransfers(all bool) bool {
	for i := 0; i < len(s.Units) && len(s.Entries) < mostTransfers; i++ {
		switch u := &s.Units[i]; {
		case u.Side() != s.ToPlay || u.Kind != rules.Infantry || u.Done != 0:
		case u.Place == rules.Aboard:
			if all || s.Airlifted(u) || s.prospectFrom(u, s.Units[u.Carrier].At, 1+u.Speed) > 0 {
				s.offerExit(u)
			}
		case u.Place == rules.OnMap:
			s.offerSeats(u)
		}
	}
	if len(s.Entries) > 0 {
		s.offerVerb(rules.Begin)
	}
	return len(s.Entries) > 0
}

// offerExit offers a troop its best way out, unless the menu has one for a like troop in the same carrier.
func (s *State) offerExit(u *rules.Unit) {
	for i := range s.Entries {
		if e := &s.Entries[i]; e.Verb == rules.Leave &&
			s.Units[e.Unit].Carrier == u.Carrier && s.Units[e.Unit].Card == u.Card {
			return
		}
	}
	exits := s.Exits(u.Card, s.Units[u.Carrier].Stop())
	if p := rush.best(s.rateSpots(u, &exits), &s.All); p != nil {
		o := rules.NewAction(rules.Leave, u.ID)
		o.To = p.at
		s.offer(o, p)
	}
}

func (s *State) offerSeats(u *rules.Unit) {
	for i := 0; i < len(s.Units) && len(s.Entries) < mostTransfers; i++ {
		carrier := &s.Units[i]
		if carrier.Seat == u.Seat && carrier.HasSeat() && carrier.Serves(u.At) && s.takesTroops(carrier) {
			o := rules.NewAction(rules.Enter, u.ID)
			o.Target = carrier.ID
			s.offer(o, &spot{})
		}
	}
}
