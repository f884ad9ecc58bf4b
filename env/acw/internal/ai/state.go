// Package ai is what agents see of the American Civil War game: the menu, the features,
// the script's terms and the reasons for an entry. Its estimates are rough, and decide no rule.
package ai

import (
	"encoding/json"
	"slices"

	"github.com/sandtable/sandtable/env"
	"github.com/sandtable/sandtable/env/acw/internal/rules"
)

const averageWorth = 0.75

// A State is a position with its menu and its estimates.
type State struct {
	rules.State
	// perPoint turns points into the worth of estimates, in which an average unit has averageWorth.
	perPoint float32
	// menu is empty until it is asked for.
	menu []rules.Action
	// estimates is scratch memory for estimates, and is never copied.
	estimates []unitEstimate
	memo      memo
}

// New returns the start of a game as agents see it.
func New(start *rules.State) State {
	cost := start.Field.Armies[0].Cost + start.Field.Armies[1].Cost
	return State{
		State:    *start,
		perPoint: averageWorth * float32(len(start.Units)) / float32(cost),
		menu:     make([]rules.Action, 0, MaxMenu),
	}
}

// CopyFrom makes the state a copy of another, in its own memory.
func (s *State) CopyFrom(from *State) {
	s.State.CopyFrom(&from.State)
	s.perPoint, s.menu = from.perPoint, append(slices.Grow(s.menu[:0], MaxMenu), from.menu...)
}

func (s *State) forget() { s.menu = s.menu[:0] }

// Text returns the action text of a menu entry.
func (s *State) Text(entry int) string { return s.ActionText(s.Entries()[entry]) }

// Step takes a menu entry.
func (s *State) Step(entry int, dice env.Dice, log *env.Log) {
	s.Resolve(s.Entries()[entry], dice, log)
	s.forget()
}

// Play takes any action that the rules allow.
func (s *State) Play(text string, dice env.Dice, log *env.Log) error {
	return s.changed(s.State.Play(text, dice, log))
}

// Correct puts a piece where it stands on a real table.
func (s *State) Correct(text string, log *env.Log) error {
	return s.changed(s.State.Correct(text, log))
}

// Restore goes to a stored position.
func (s *State) Restore(position json.RawMessage) error {
	return s.changed(s.State.Restore(position))
}

// changed forgets the position, unless a change to it was refused.
func (s *State) changed(refused error) error {
	if refused == nil {
		s.forget()
	}
	return refused
}
