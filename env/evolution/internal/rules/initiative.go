package rules

import "github.com/sandtable/sandtable/env"

// rollInitiative returns the winner of an initiative roll (W2).
func (s *State) rollInitiative(dice env.Dice, log *env.Log) env.Seat {
	var modifiers, totals [2]int
	for side, army := range s.Armies {
		modifiers[side] = army.Initiative - s.initiativePenalty(env.Seat(side))
	}
	for totals[0] == totals[1] {
		for side, label := range [2]string{"Blue's initiative", "Red's initiative"} {
			totals[side] = dice.Roll(6, label) + dice.Roll(6, label) + modifiers[side]
		}
	}
	s.tellInitiative(log, totals, modifiers)
	return env.Higher(totals)
}

// initiativePenalty is the actions that a side's Command unit lost last turn, and more if it has none left.
// Of several, the living one that lost least counts, or else the one that lost least of those that fell then (W2).
func (s *State) initiativePenalty(side env.Seat) int {
	const none, withoutCommand = ActionsPerTurn + 1, 2
	living, fallen := none, none
	for _, u := range s.Force(side) {
		switch {
		case u.Command && u.Alive > 0:
			living = min(living, int(u.missed))
		case u.Command && u.fell:
			fallen = min(fallen, int(u.missed))
		}
	}
	switch {
	case living != none:
		return living
	case fallen != none:
		return withoutCommand + fallen
	}
	return withoutCommand
}

// HasCommand reports whether a side has the Command rule still to use this game turn (W4).
func (s *State) HasCommand(side env.Seat) bool {
	if !s.Command || !s.Alternating || s.commanded[side] {
		return false
	}
	force := s.Force(side)
	for i := range force {
		// The commanding officer is the first model on a Command unit's list.
		if u := &force[i]; u.Command && u.Present() && s.Models[u.First].Number == 1 {
			return true
		}
	}
	return false
}

// MayCommand reports whether the deciding seat may now call for two activations in a row (W4).
func (s *State) MayCommand() bool {
	return s.Active < 0 && s.HasCommand(s.ToPlay) && s.waiting(s.ToPlay) > 1
}
