package evolution

// reactionRange is how near an enemy's action provokes a unit (E17).
const reactionRange = 10 * inch

// provoke lets the enemies near a unit react to the action that it has ended (E17).
func (s *state) provoke(u *unit) {
	if !u.present() {
		return
	}
	enemies := s.force(u.side.Other())
	for i := range enemies {
		if e := &enemies[i]; e.mayReact() && s.within(u, e, reactionRange) {
			e.provoked = true
		}
	}
}

func (u *unit) mayReact() bool { return u.present() && !u.reacted }

// reactor returns the first unit that is still to be asked for a reaction, or nil.
func (s *state) reactor() *unit {
	force := s.force(s.side.Other())
	for i := range force {
		if u := &force[i]; u.provoked && u.mayReact() {
			return u
		}
	}
	return nil
}
