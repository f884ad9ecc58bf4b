package rules

import "github.com/sandtable/sandtable/env"

// ActionsPerTurn is what each unit takes (E4), and the most that it can lose (E14, E20).
const ActionsPerTurn = 2

// Advance plays on until a seat has something to decide, or the game is over.
func (s *State) Advance(dice env.Dice, log *env.Log) {
	for !s.shattered(log) {
		switch {
		case s.Volley.Waiting:
			s.ask(s.Volley.phase(), s.Units[s.Volley.Unit].Side)
			return
		case s.Turn == 0:
			if s.askToDeploy() {
				return
			}
			s.StartTurn(log)
		case s.Reactor() != nil:
			s.ask(Reacting, s.Side.Other())
			return
		case s.charging:
			s.closeCombat(dice, log)
		case s.Active >= 0:
			if s.askActive(log) {
				return
			}
			s.endActivation()
		case s.waiting(s.Side) > 0:
			// Nothing is gained by putting off a unit that loses its whole turn,
			// unless activations alternate.
			u := s.idle(s.Side)
			if u == nil || s.Alternating {
				s.ask(Acting, s.Side)
				return
			}
			s.Activate(u, log)
		case s.waiting(s.Side.Other()) > 0:
			s.Side, s.again = s.Side.Other(), false
			s.tellTurn(log, false)
		case s.Turn == s.Turns:
			s.countUp(log)
			return
		case s.Alternating:
			winner := s.rollInitiative(dice, log)
			s.StartTurn(log)
			s.ask(ChoosingOrder, winner)
			return
		default:
			s.StartTurn(log)
		}
	}
}

func (s *State) ask(p Phase, seat env.Seat) { s.Phase, s.ToPlay = p, seat }

func (s *State) askToDeploy() bool {
	for _, side := range [2]env.Seat{s.Opener, s.Opener.Other()} {
		if s.NextToDeploy(side) != nil {
			s.Side = side
			s.ask(Deploying, side)
			return true
		}
	}
	return false
}

// askActive finds what the active unit's owner decides next, if anything.
func (s *State) askActive(log *env.Log) bool {
	u := &s.Units[s.Active]
	if u.Alive == 0 {
		return false
	}
	s.loseActions(u, log)
	if u.Leader < 0 && s.Members(u)[0].OutOfCommand == 0 {
		if u.Alive > 1 {
			s.ask(Naming, u.Side)
			return true
		}
		s.Appoint(u, &s.Members(u)[0], log)
	}
	s.ask(Acting, u.Side)
	return u.Actions > 0
}

// StartTurn begins a game turn, in which each unit acts once and may react once (E4, E17, W3).
func (s *State) StartTurn(log *env.Log) {
	s.Turn++
	s.Side, s.commanded, s.again = s.Opener, [2]bool{}, false
	for i := range s.Units {
		u := &s.Units[i]
		u.missed, u.fell = 0, false
		if u.Alive > 0 {
			u.Actions, u.Reacted, u.Dismounted = ActionsPerTurn, false, false
		}
	}
	s.tellTurn(log, true)
}

// waiting counts the units of a side that have actions left this game turn.
func (s *State) waiting(side env.Seat) int {
	n := 0
	force := s.Force(side)
	for i := range force {
		if force[i].Actions > 0 {
			n++
		}
	}
	return n
}

// idle returns a waiting unit that will lose both its actions, or nil.
func (s *State) idle(side env.Seat) *Unit {
	force := s.Force(side)
	for i := range force {
		if u := &force[i]; u.Actions > 0 && s.ToLose(u) >= u.Actions {
			return u
		}
	}
	return nil
}

// ToLose returns how many actions a living unit has still to lose as a whole.
// Those lost to suppression and for want of a leader run together.
func (s *State) ToLose(u *Unit) int8 {
	if u.Leader < 0 {
		return max(u.Suppressed, s.Models[u.First].OutOfCommand)
	}
	return u.Suppressed
}

// Activate starts a unit's actions, unless it has started.
func (s *State) Activate(u *Unit, log *env.Log) {
	s.Active = u.ID
	s.loseActions(u, log)
}

// loseActions passes over the actions that a unit must lose (E14, E20).
func (s *State) loseActions(u *Unit, log *env.Log) {
	lost := min(u.Actions, s.ToLose(u))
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
func (s *State) spend(u *Unit) {
	u.Actions--
	if u.Suppressed > 0 {
		u.Suppressed--
		u.missed++
	}
	members := s.Members(u)
	for i := range members {
		members[i].OutOfCommand = max(members[i].OutOfCommand-1, 0)
	}
}

// hold gives up the rest of a unit's actions, which provokes no reaction.
func (s *State) hold(u *Unit, log *env.Log) {
	for u.Actions > 0 {
		s.spend(u)
	}
	s.checkCommand(u, log)
}

// MakeReady sets up the unit's weapons until their models move (E6).
func (s *State) MakeReady(u *Unit) {
	members := s.Members(u)
	for i := range members {
		if m := &members[i]; s.TakesPart(m) {
			m.Ready = m.Readies
		}
	}
}

// endActivation hands play on: with alternating activation to the other side,
// unless the Command rule gives this one a second unit (W3, W4).
func (s *State) endActivation() {
	members := s.Members(&s.Units[s.Active])
	for i := range members {
		members[i].spent = 0
	}
	s.Active = -1
	if s.Alternating && !s.again {
		s.Side = s.Side.Other()
	}
	s.again = false
}

// ActsAtOnce reports whether activating a waiting unit leads straight to an action.
func (s *State) ActsAtOnce(u *Unit) bool { return u.Leader >= 0 && u.Suppressed < u.Actions }
