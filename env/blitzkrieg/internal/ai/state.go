// Package ai is what agents see of Blitzkrieg: the menu, the features,
// the script's terms and the reasons for an entry. Its estimates are rough, and decide no rule.
package ai

import (
	"encoding/json"
	"fmt"
	"math/rand/v2"

	"github.com/sandtable/sandtable/env"
	"github.com/sandtable/sandtable/env/blitzkrieg/internal/rules"
)

// A State is a position with its menu and its estimates.
type State struct {
	rules.State
	// unitFigures has each unit's. They stay the same through a game, and every copy shares them.
	unitFigures []figures
	// menu is empty until it is asked for.
	menu []entry
	cache
}

// New returns the start of a game as agents see it.
func New(start *rules.State) State {
	s := State{State: *start, unitFigures: make([]figures, 0, len(start.Cards))}
	for u, c := range s.Cards {
		s.unitFigures = append(s.unitFigures, figuresOf(c, s.Rosters[s.Owners[u]].Reach))
	}
	return s
}

// CopyFrom makes the state a copy of another, in its own memory.
func (s *State) CopyFrom(from *State) {
	s.State.CopyFrom(&from.State)
	s.unitFigures, s.menu, s.filled = from.unitFigures, append(s.menu[:0], from.menu...), false
}

// Forget drops all that was worked out from the position.
func (s *State) Forget() { s.menu, s.filled = s.menu[:0], false }

// Text returns the action text of a menu entry.
func (s *State) Text(entry int) string {
	s.Menu()
	return s.ActionText(&s.menu[entry].Action)
}

// Step takes a menu entry.
func (s *State) Step(entry int, dice env.Dice, log *env.Log) {
	s.Menu()
	s.Take(&s.menu[entry].Action, dice, log)
	s.Forget()
}

// Hide erases what the viewer does not know, which takes in the Defender's menu.
func (s *State) Hide(viewer env.Seat) {
	s.State.Hide(viewer)
	if viewer == rules.Attacker && s.ToPlay == rules.Defender {
		s.Forget()
	}
}

// Sample replaces what Hide erased.
func (s *State) Sample(rng *rand.Rand) {
	if s.Erased && s.ToPlay == rules.Defender {
		s.Forget()
	}
	s.State.Sample(rng)
}

// Play takes any action that the rules allow.
func (s *State) Play(text string, dice env.Dice, log *env.Log) error {
	return s.changed(s.State.Play(text, dice, log))
}

// Arrange takes a step of a scenario's set-up that no player could take.
func (s *State) Arrange(text string, dice *env.FixedDice) bool {
	s.Forget()
	return s.State.Arrange(text, dice)
}

// Correct puts a piece where it stands on a real table.
func (s *State) Correct(text string, log *env.Log) error {
	return s.changed(s.State.Correct(text, log))
}

// Restore goes to a stored position, if that has a menu and the rules allow all of it.
func (s *State) Restore(position json.RawMessage) error {
	trial := State{State: *s.Clone(), unitFigures: s.unitFigures}
	if err := trial.State.Restore(position); err != nil {
		return err
	}
	answerable := trial.Stage == rules.Over || trial.Menu() > 0
	for entry := range trial.Menu() {
		answerable = answerable && trial.Allows(trial.Text(entry))
	}
	if !answerable {
		return fmt.Errorf("the position is damaged: the decision %q cannot come up there",
			rules.Questions[trial.Ask].Name)
	}
	s.CopyFrom(&trial)
	return nil
}

// changed forgets the position, unless a change to it was refused.
func (s *State) changed(refused error) error {
	if refused == nil {
		s.Forget()
	}
	return refused
}
