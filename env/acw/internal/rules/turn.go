package rules

import (
	"github.com/sandtable/sandtable/env"
	"github.com/sandtable/sandtable/env/kit/phrase"
	"github.com/sandtable/sandtable/env/kit/table"
)

// Settle moves on to the next decision, after any change.
func (s *State) Settle(log *env.Log) {
	for !s.awaitsDecision() {
		s.nextPhase(log)
	}
}

// rollDice takes the steps that are all dice and no choice.
func (s *State) rollDice(dice env.Dice, log *env.Log) {
	switch s.Phase {
	case RollingOff:
		s.rollOff(dice, log)
	case Summoning:
		s.summon(dice, log)
	case TestingNerve:
		s.testDamaged(dice, log)
	}
}

// endPhase halts, or holds the fire of, every unit that has yet to act.
func (s *State) endPhase() {
	for i := range s.Units {
		switch u := &s.Units[i]; {
		case u.Seat != s.ToPlay:
		case s.Phase == Shooting:
			u.statuses |= Fired
		case u.Place == Summoned:
			u.Place = InReserve
		case u.Fielded() && u.Order == NoOrder:
			u.Order = Halt
		}
	}
}

// awaitsDecision reports whether the phase has a step left, and names its actor.
func (s *State) awaitsDecision() bool {
	s.Actor = None
	switch s.Phase {
	case Deploying:
		s.Actor = s.nextToDeploy()
	case Summoning:
		return s.find(func(u *Unit) bool { return u.Seat == s.ToPlay && u.Place == InReserve }) != None
	case Moving:
		s.Actor = s.nextToOrder()
	case Shooting:
		s.Actor = s.nextToShoot()
	case TestingNerve:
		return s.firstWith(TestDue) != None
	case Fighting:
		return s.firstWith(Attacked) != None
	case Regrouping:
		s.Actor = s.firstWith(MayRegroup)
	default:
		return true
	}
	return s.Actor != None
}

// nextPhase follows the turn: Move, Shoot, Melee (A2).
func (s *State) nextPhase(log *env.Log) {
	switch s.Phase {
	case Deploying:
		s.beginTurn(s.First, log)
	case Moving:
		s.moveChargers(log)
		s.Phase = Shooting
	case Fighting:
		s.endTurn(log)
	case Regrouping:
		s.separate(log)
		s.Phase = Fighting
	default:
		s.Phase++
	}
}

// nextToOrder picks the unit for the menu: the foremost, so that it makes room
// for those behind, then reserves, and officers once they know where to be.
func (s *State) nextToOrder() int {
	next, best := None, table.Length(0)
	for i := range s.Units {
		u := &s.Units[i]
		if u.Seat != s.ToPlay || !u.AwaitsOrder() {
			continue
		}
		var rank table.Length
		switch {
		case u.Place == Summoned:
			rank = -1
		case u.Card.Arm == Hero:
			rank = -2
		default:
			rank = s.Field.Camps[s.ToPlay].Seen(u.Centre).Y
		}
		if next == None || rank > best {
			next, best = i, rank
		}
	}
	return next
}

func (s *State) beginTurn(seat env.Seat, log *env.Log) {
	if seat == s.First {
		s.Turn++
	}
	s.ToPlay, s.Phase = seat, Summoning
	if log != nil {
		log.Tell("turn", nil, "Turn %d: %s (%s).", s.Turn, phrase.SideNames[seat], s.Field.Armies[seat].Name)
	}
}

func (s *State) endTurn(log *env.Log) {
	for i := range s.Units {
		if u := &s.Units[i]; u.Seat == s.ToPlay {
			u.Order, u.statuses = NoOrder, u.statuses&risen
		}
	}
	last := s.Turn == s.Field.Turns && s.ToPlay != s.First
	if !last && !s.destroyed(0) && !s.destroyed(1) {
		s.beginTurn(s.ToPlay.Other(), log)
		return
	}
	s.Phase = Over
	if log != nil {
		log.Tell("score", nil, "Seat 0 has %d points routed and %d in objectives; seat 1 has %d and %d.",
			s.Taken[0], s.Held()[0], s.Taken[1], s.Held()[1])
	}
}

// TurnsLeft returns how many turns the deciding seat and the other have after the present one.
func (s *State) TurnsLeft() (own, other int) {
	if s.Turn == 0 {
		return s.Field.Turns, s.Field.Turns
	}
	own = s.Field.Turns - s.Turn
	if s.ToPlay == s.First {
		return own, own + 1
	}
	return own, own
}
