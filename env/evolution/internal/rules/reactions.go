package rules

// provoke lets the enemies near a unit react to the action that it has ended (E17).
func (s *State) provoke(u *Unit) {
	if !u.Present() {
		return
	}
	enemies := s.Force(u.Side.Other())
	for i := range enemies {
		if e := &enemies[i]; e.MayReact() && s.Within(u, e, s.ReactionRange) {
			e.Provoked = true
		}
	}
}

func (u *Unit) MayReact() bool { return u.Present() && !u.Reacted }

// Reactor returns the first unit that is still to be asked for a reaction, or nil.
func (s *State) Reactor() *Unit {
	force := s.Force(s.Side.Other())
	for i := range force {
		if u := &force[i]; u.Provoked && u.MayReact() {
			return u
		}
	}
	return nil
}

// Provoker returns the unit at which a reaction shoots: the active one, or the transport that it has boarded (E17, E22).
func (s *State) Provoker() *Unit {
	u := &s.Units[s.Active]
	if u.Place == Aboard {
		return &s.Units[u.Carrier.Unit]
	}
	return u
}
