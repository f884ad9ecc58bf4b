package evolution

import "github.com/sandtable/sandtable/env"

// actionsPerTurn is what each unit takes (E4), and the most that it can lose (E14, E20).
const actionsPerTurn = 2

// advance plays on until a seat has something to decide, or the game is over.
func (s *state) advance(dice env.Dice, log *env.Log) {
	for !s.shattered(log) {
		switch {
		case s.volley.waiting:
			s.ask(s.volley.phase(), s.units[s.volley.unit].side)
			return
		case s.turn == 0:
			if s.askToDeploy() {
				return
			}
			s.startTurn(log)
		case s.reactor() != nil:
			s.ask(reacting, s.side.Other())
			return
		case s.charging:
			s.closeCombat(dice, log)
		case s.active >= 0:
			if s.askActive(log) {
				return
			}
			s.endActivation()
		case s.waiting(s.side) > 0:
			// Nothing is gained by putting off a unit that loses its whole turn,
			// unless activations alternate.
			u := s.idle(s.side)
			if u == nil || s.Alternating {
				s.ask(acting, s.side)
				return
			}
			s.activate(u, log)
		case s.waiting(s.side.Other()) > 0:
			s.side, s.again = s.side.Other(), false
			s.tellTurn(log, false)
		case s.turn == s.turns:
			s.countUp(log)
			return
		case s.Alternating:
			winner := s.rollInitiative(dice, log)
			s.startTurn(log)
			s.ask(choosingOrder, winner)
			return
		default:
			s.startTurn(log)
		}
	}
}

func (s *state) ask(p phase, seat env.Seat) { s.phase, s.seat = p, seat }

func (s *state) askToDeploy() bool {
	for _, side := range [2]env.Seat{s.opener, s.opener.Other()} {
		if s.nextToDeploy(side) != nil {
			s.side = side
			s.ask(deploying, side)
			return true
		}
	}
	return false
}

// askActive finds what the active unit's owner decides next, if anything.
func (s *state) askActive(log *env.Log) bool {
	u := &s.units[s.active]
	if u.alive == 0 {
		return false
	}
	s.loseActions(u, log)
	if u.leader < 0 && s.members(u)[0].astray == 0 {
		if u.alive > 1 {
			s.ask(naming, u.side)
			return true
		}
		s.appoint(u, &s.members(u)[0], log)
	}
	s.ask(acting, u.side)
	return u.actions > 0
}

// startTurn begins a game turn, in which each unit acts once and may react once (E4, E17, W3).
func (s *state) startTurn(log *env.Log) {
	s.turn++
	s.side, s.commanded, s.again = s.opener, [2]bool{}, false
	for i := range s.units {
		if u := &s.units[i]; u.alive > 0 {
			u.actions, u.missed, u.reacted, u.alighted = actionsPerTurn, 0, false, false
		}
	}
	s.tellTurn(log, true)
}

// waiting counts the units of a side that have actions left this game turn.
func (s *state) waiting(side env.Seat) int {
	n := 0
	force := s.force(side)
	for i := range force {
		if force[i].actions > 0 {
			n++
		}
	}
	return n
}

// idle returns a waiting unit that will lose both its actions, or nil.
func (s *state) idle(side env.Seat) *unit {
	force := s.force(side)
	for i := range force {
		if u := &force[i]; u.actions > 0 && s.toLose(u) >= u.actions {
			return u
		}
	}
	return nil
}

// toLose returns how many actions a living unit has still to lose as a whole.
// Those lost to suppression and for want of a leader run together.
func (s *state) toLose(u *unit) int8 {
	if u.leader < 0 {
		return max(u.pinned, s.models[u.first].astray)
	}
	return u.pinned
}

// activate starts a unit's actions, unless it has started.
func (s *state) activate(u *unit, log *env.Log) {
	s.active = u.id
	s.loseActions(u, log)
}

// loseActions passes over the actions that a unit must lose (E14, E20).
func (s *state) loseActions(u *unit, log *env.Log) {
	lost := min(u.actions, s.toLose(u))
	if lost == 0 {
		return
	}
	s.tellLostActions(log, u, lost)
	for range lost {
		s.spend(u)
	}
	s.checkCommand(u, log)
}

// spend counts one action as taken or lost.
func (s *state) spend(u *unit) {
	u.actions--
	if u.pinned > 0 {
		u.pinned--
		u.missed++
	}
	members := s.members(u)
	for i := range members {
		members[i].astray = max(members[i].astray-1, 0)
	}
}

// hold gives up the rest of a unit's actions, which provokes no reaction.
func (s *state) hold(u *unit, log *env.Log) {
	for u.actions > 0 {
		s.spend(u)
	}
	s.checkCommand(u, log)
}

// makeReady sets up the unit's weapons until their models move (E6).
func (s *state) makeReady(u *unit) {
	members := s.members(u)
	for i := range members {
		if m := &members[i]; s.takesPart(m) {
			m.ready = m.readies
		}
	}
}

// endActivation hands play on: with alternating activation to the other side,
// unless the Command rule gives this one a second unit (W3, W4).
func (s *state) endActivation() {
	members := s.members(&s.units[s.active])
	for i := range members {
		members[i].spent = 0
	}
	s.active = -1
	if s.Alternating && !s.again {
		s.side = s.side.Other()
	}
	s.again = false
}
