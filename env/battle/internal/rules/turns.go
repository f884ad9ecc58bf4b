package rules

import (
	"github.com/sandtable/sandtable/env"
	"github.com/sandtable/sandtable/env/kit/phrase"
)

func (s *State) StartTurn(seat env.Seat, log *env.Log) {
	if seat == s.First {
		s.Round++
	}
	s.ToPlay, s.Phase = seat, Arriving
	if log != nil {
		log.Tell("turn", nil, "Round %d: %s's turn.", s.Round, phrase.SideNames[seat])
	}
}

func (s *State) finishTurn(log *env.Log) {
	for i := range s.Units {
		s.Units[i].Done, s.Units[i].FreeAttacksMade = 0, 0
	}
	if s.ToPlay != s.First && s.Round == s.Rounds {
		s.endOnCost(log)
	} else {
		s.StartTurn(s.ToPlay.Other(), log)
	}
}

func (s *State) checkTurnAction(o Action) error {
	if err := s.checkNoneWaiting(); err != nil {
		return err
	}
	if o.Verb <= Begin && s.Phase == Acting {
		return env.Refuse("B9", "the start of the turn, when troops enter and leave, has passed")
	}
	if o.Unit == NoUnit {
		return nil
	}
	u := &s.Units[o.Unit]
	switch {
	case u.Side() != s.ToPlay:
		return env.Refuse("B4", "%v belongs to the other side", u)
	case u.Place == Disabled:
		return env.Refuse("B7", "%v is disabled", u)
	case o.Verb == Enter || o.Verb == Leave:
		return s.checkTransfer(u, o)
	case u.Place == Aboard:
		return env.Refuse("B9", "%v is aboard %v", u, &s.Units[u.Carrier])
	case u.Crew() == NoCrew:
		return env.Refuse("B8", "%v has no crew", u)
	case o.Verb == Hold && !u.CanMove() && !u.CanAttack():
		return env.Refuse("B4", "%v has nothing left to do this turn", u)
	case o.Verb == Hold:
		return nil
	case (o.Verb == Fly) != (u.Kind == Flyby):
		return env.Refuse("B11", "flyby aircraft, and no others, take the order \"UNIT fly SQUARE SQUARE\"")
	case o.Verb == Fly:
		return s.checkFlight(u, o)
	}
	return s.checkMoveAndAttack(u, o)
}

// checkMoveAndAttack checks a move, an attack or both.
func (s *State) checkMoveAndAttack(u *Unit, o Action) error {
	var wanted uint8
	from := u.At
	if o.To != Nowhere {
		wanted, from = moved, o.To
	}
	if o.Target != NoUnit {
		wanted |= attacked
	}
	switch {
	case u.Done&wanted&moved != 0:
		return env.Refuse("B4", "%v has no move left this turn", u)
	case u.Done&wanted&attacked != 0:
		return env.Refuse("B4", "%v has no attack left this turn", u)
	case u.Crew() < FullCrew && u.Done|wanted == moved|attacked:
		return env.Refuse("B8", "with only %s, %v may move or attack, not both",
			phrase.Count(int(u.Riders), "troop"), u)
	}
	if o.To != Nowhere {
		if err := s.checkMove(u, o.To); err != nil {
			return err
		}
	}
	if o.Target != NoUnit {
		return s.checkAttack(u, from, o)
	}
	return nil
}

func (s *State) checkMove(u *Unit, to Square) error {
	if err := s.checkVacant(u.Card, to); err != nil {
		return err
	}
	reachable := s.Destinations(u)
	if !reachable.Has(to) {
		return env.Refuse("B4", "%v has no way from %v to %v within its Speed of %d", u, u.At, to, u.Speed)
	}
	return nil
}

func (s *State) checkVacant(c *Card, q Square) error {
	if !s.Footing(c).Has(q) {
		return env.Refuse("B4", "%v is an obstacle", q)
	}
	free := s.vacant(c)
	if !free.Has(q) {
		return env.Refuse("B4", "%v already holds a unit", q)
	}
	return nil
}

// Destinations returns the squares that a unit can move to. Ground units pass
// through friends but not enemies (B4); hovering aircraft pass over everything (B10).
func (s *State) Destinations(u *Unit) Board {
	passable := *s.Footing(u.Card)
	for i := range s.Units {
		if other := &s.Units[i]; other.Place == OnMap && other.Seat != u.Seat && !u.Flies() {
			passable.remove(other.At)
		}
	}
	reached := Paths(u.At, u.Speed, &passable)
	for i := range s.Units {
		if other := &s.Units[i]; other.Place == OnMap {
			reached.remove(other.At)
		}
	}
	return reached
}

func (s *State) resolveTurnAction(o Action, dice env.Dice, log *env.Log) {
	if s.Phase == Arriving && s.Sides[s.ToPlay].Unseen != 0 {
		s.noteNoneWaiting()
	}
	s.Phase = Acting
	switch o.Verb {
	case Enter, Leave:
		s.Phase = Boarding
		s.transfer(&s.Units[o.Unit], o, log)
	case Act:
		s.moveAndAttack(&s.Units[o.Unit], o, dice, log)
	case Fly:
		s.flyBy(&s.Units[o.Unit], o, dice, log)
	case Hold:
		s.Units[o.Unit].Done |= moved | attacked
	case EndTurn:
		s.finishTurn(log)
	}
	if o.Strikes() || o.Verb == Enter {
		s.endIfBeaten(log)
	}
}

func (s *State) moveAndAttack(u *Unit, o Action, dice env.Dice, log *env.Log) {
	if o.To != Nowhere {
		if log != nil {
			log.Tell("move", nil, "%v moves %s.", u, phrase.Count(u.At.Distance(o.To), "square"))
		}
		u.At, u.Done = o.To, u.Done|moved
	}
	if o.Target != NoUnit {
		u.Done |= attacked
		s.attack(u, &u.Weapons[o.Weapon], &s.Units[o.Target], dice, log)
	}
}

// vacant returns the empty squares that a unit of a card may stop on.
func (s *State) vacant(c *Card) Board {
	free := *s.Footing(c)
	for i := range s.Units {
		if u := &s.Units[i]; u.Place == OnMap {
			free.remove(u.At)
		}
	}
	return free
}
