package acw

import (
	"github.com/sandtable/sandtable/env"
	"github.com/sandtable/sandtable/env/internal/phrase"
	"github.com/sandtable/sandtable/env/internal/table"
)

// settle moves on to the next decision, after any change.
func (s *state) settle(log *env.Log) {
	s.menu = s.menu[:0]
	for !s.awaitsDecision() {
		s.nextPhase(log)
	}
}

// rollDice takes the steps that are all dice and no choice.
func (s *state) rollDice(dice env.Dice, log *env.Log) {
	switch s.phase {
	case rollingOff:
		s.rollOff(dice, log)
	case summoning:
		s.summon(dice, log)
	case testingNerve:
		s.testShaken(dice, log)
	}
}

// endPhase halts, or holds the fire of, every unit that has yet to act.
func (s *state) endPhase() {
	for i := range s.units {
		switch u := &s.units[i]; {
		case u.seat != s.seat:
		case s.phase == shooting:
			u.marks |= fired
		case u.place == summoned:
			u.place = inReserve
		case u.fielded() && u.order == noOrder:
			u.order = halt
		}
	}
}

// awaitsDecision reports whether the phase has a step left, and names its actor.
func (s *state) awaitsDecision() bool {
	s.actor = none
	switch s.phase {
	case deploying:
		s.actor = s.nextToDeploy()
	case summoning:
		return s.find(func(u *unit) bool { return u.seat == s.seat && u.place == inReserve }) != none
	case moving:
		s.actor = s.nextToOrder()
	case shooting:
		s.actor = s.nextToShoot()
	case testingNerve:
		return s.marked(shaken) != none
	case fighting:
		return s.marked(attacked) != none
	case regrouping:
		s.actor = s.marked(victorious)
	default:
		return true
	}
	return s.actor != none
}

// nextPhase follows the turn: Move, Shoot, Melee (A2).
func (s *state) nextPhase(log *env.Log) {
	switch s.phase {
	case deploying:
		s.beginTurn(s.first, log)
	case moving:
		s.moveChargers(log)
		s.phase = shooting
	case fighting:
		s.endTurn(log)
	case regrouping:
		s.separate(log)
		s.phase = fighting
	default:
		s.phase++
	}
}

// nextToOrder picks the unit for the menu: the foremost, so that it makes room
// for those behind, then reserves, and officers once they know where to be.
func (s *state) nextToOrder() int {
	next, best := none, table.Length(0)
	for i := range s.units {
		u := &s.units[i]
		if u.seat != s.seat || !u.awaitsOrder() {
			continue
		}
		var rank table.Length
		switch {
		case u.place == summoned:
			rank = -1
		case u.card.arm == hero:
			rank = -2
		default:
			rank = s.field.seenBy(s.seat, u.Centre).Y
		}
		if next == none || rank > best {
			next, best = i, rank
		}
	}
	return next
}

func (s *state) beginTurn(seat env.Seat, log *env.Log) {
	if seat == s.first {
		s.turn++
	}
	s.seat, s.phase = seat, summoning
	if log != nil {
		phrase.Tell(log, "turn", nil, "Turn %d: %s (seat %d).", s.turn, s.field.armies[seat].Name, seat)
	}
}

func (s *state) endTurn(log *env.Log) {
	for i := range s.units {
		if u := &s.units[i]; u.seat == s.seat {
			u.order, u.marks = noOrder, u.marks&risen
		}
	}
	if last := s.turn == s.field.turns && s.seat != s.first; !last && !s.destroyed(0) && !s.destroyed(1) {
		s.beginTurn(s.seat.Other(), log)
		return
	}
	s.phase = over
	if log != nil {
		phrase.Tell(log, "score", nil, "Seat 0 has %d points routed and %d in objectives; seat 1 has %d and %d.",
			s.taken[0], s.held()[0], s.taken[1], s.held()[1])
	}
}

// turnsLeft returns how many turns the deciding seat and the other have after the present one.
func (s *state) turnsLeft() (own, other int) {
	if s.turn == 0 {
		return s.field.turns, s.field.turns
	}
	own = s.field.turns - s.turn
	if s.seat == s.first {
		return own, own + 1
	}
	return own, own
}
