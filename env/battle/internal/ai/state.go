// Package ai is what agents see of the grid battle: the menu, the features,
// the script's terms and the reasons for an entry. Its estimates are rough, and decide no rule.
package ai

import (
	"encoding/json"
	"math/rand/v2"
	"slices"

	"github.com/sandtable/sandtable/env"
	"github.com/sandtable/sandtable/env/battle/internal/rules"
)

// A State is a position with its menu and its estimates.
type State struct {
	rules.State
	// matchup stays the same through a game, and every copy shares it.
	matchup *matchup
	// Entries is empty until it is asked for.
	Entries []entry
	// here is where the menu's acting unit stands, and refuge the safest place that it could move to.
	here, refuge spot
	// work is this copy's own scratch memory, made on first use.
	work *workspace
}

// New returns the start of a game as agents see it.
func New(start *rules.State) State {
	s := State{State: *start, matchup: new(matchup), Entries: make([]entry, 0, MaxMenu)}
	s.matchup.weigh(start.Armies)
	s.matchup.options = newOptionRow(start.Options)
	return s
}

// CopyFrom makes the state a copy of another, in its own memory.
func (s *State) CopyFrom(from *State) {
	s.State.CopyFrom(&from.State)
	s.matchup, s.here, s.refuge = from.matchup, from.here, from.refuge
	s.Entries = append(slices.Grow(s.Entries[:0], MaxMenu), from.Entries...)
}

func (s *State) Forget() { s.Entries, s.here, s.refuge = s.Entries[:0], spot{}, spot{} }

// Menu returns the number of entries, and builds them if they are not there.
func (s *State) Menu() int {
	if len(s.Entries) == 0 && s.Phase != rules.Over {
		s.buildMenu()
	}
	return len(s.Entries)
}

// Text returns the action text of a menu entry.
func (s *State) Text(entry int) string {
	s.Menu()
	return s.ActionText(s.Entries[entry].Action)
}

// Step takes a menu entry.
func (s *State) Step(entry int, dice env.Dice, log *env.Log) {
	s.Menu()
	s.Resolve(s.Entries[entry].Action, dice, log)
	s.Forget()
}

// Hide erases what the viewer does not know, which takes in the other seat's menu.
func (s *State) Hide(viewer env.Seat) {
	s.State.Hide(viewer)
	if s.ToPlay != viewer {
		s.Forget()
	}
}

// Sample replaces what Hide erased.
func (s *State) Sample(rng *rand.Rand) {
	if s.Phase != rules.Over && s.Sides[s.ToPlay].Hidden {
		s.Forget()
	}
	s.State.Sample(rng)
}

// Play takes any action that the rules allow.
func (s *State) Play(text string, dice env.Dice, log *env.Log) error {
	return s.changed(s.State.Play(text, dice, log))
}

// Correct puts a piece where it stands on a real table.
func (s *State) Correct(text string, log *env.Log) error {
	return s.changed(s.State.Correct(text, log))
}

// Arrange deploys a unit for a scenario's set-up.
func (s *State) Arrange(action string, _ *env.FixedDice) bool {
	s.Forget()
	return s.State.Arrange(action)
}

// Restore goes to a stored position.
func (s *State) Restore(position json.RawMessage) error {
	return s.changed(s.State.Restore(position))
}

// changed forgets the position, unless a change to it was refused.
func (s *State) changed(refused error) error {
	if refused == nil {
		s.Forget()
	}
	return refused
}
