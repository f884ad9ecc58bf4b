package evolution

import "github.com/sandtable/sandtable/env"

// rollInitiative returns the winner of an initiative roll (W2).
func (s *state) rollInitiative(dice env.Dice, log *env.Log) env.Seat {
	var modifiers, totals [2]int
	for side, army := range s.armies {
		modifiers[side] = army.Initiative - s.initiativePenalty(env.Seat(side))
	}
	for totals[0] == totals[1] {
		for side, label := range [2]string{"Blue's initiative", "Red's initiative"} {
			totals[side] = dice.Roll(6, label) + dice.Roll(6, label) + modifiers[side]
		}
	}
	s.tellInitiative(log, totals, modifiers)
	return higher(totals)
}

// initiativePenalty is that of the side's Command unit that has suffered least (W2).
func (s *state) initiativePenalty(side env.Seat) int {
	penalty := 2
	for _, u := range s.force(side) {
		if u.command && u.alive > 0 {
			penalty = min(penalty, int(u.missed))
		}
	}
	return penalty
}

// hasCommand reports whether a side has the Command rule still to use this game turn (W4).
func (s *state) hasCommand(side env.Seat) bool {
	if !s.Command || !s.Alternating || s.commanded[side] {
		return false
	}
	force := s.force(side)
	for i := range force {
		// The commanding officer is the first model on a Command unit's list.
		if u := &force[i]; u.command && u.present() && s.models[u.first].number == 1 {
			return true
		}
	}
	return false
}

// mayCommand reports whether the deciding seat may now call for two activations in a row (W4).
func (s *state) mayCommand() bool {
	return s.active < 0 && s.hasCommand(s.seat) && s.waiting(s.seat) > 1
}
