// Package ai is what agents see of Battlefield Evolution and World at War: the menu, the features,
// the script's terms and the reasons for an entry. Its estimates are rough, and decide no rule.
package ai

import (
	"encoding/json"
	"sync/atomic"

	"github.com/sandtable/sandtable/env"
	"github.com/sandtable/sandtable/env/evolution/internal/rules"
	"github.com/sandtable/sandtable/env/kit/hash"
)

// A State is a position with its menu, and with the estimates behind that and the features.
type State struct {
	rules.State
	*constants
	// Entries is empty until it is asked for.
	Entries []MenuEntry
	Cache   Cache
}

// constants are the figures for estimates that stay the same through a game. Every copy of a state shares them.
type constants struct {
	// worth turns points into the scale of features: a quarter of a mean unit is 1.
	worth float32
	// key tells its estimates from those of other games, as a state may be reused for any.
	key hash.Sum
	// rectangles has an element for each piece of terrain, and favourites one for each model of the armies.
	rectangles []rectangle
	favourites [][2]*rules.Weapon
}

// started counts the games so far, for their keys.
var started atomic.Uint64

// New returns the start of a game as agents see it.
func New(start *rules.State) State {
	c := &constants{worth: 4 * float32(len(start.Units)) / float32(start.Armies[0].Points+start.Armies[1].Points)}
	c.key.Add(started.Add(1))
	for i := range start.Pieces {
		c.rectangles = append(c.rectangles, rectangleOf(&start.Pieces[i]))
	}
	for _, m := range start.Models {
		c.favourites = append(c.favourites, chooseFavourites(m.Card))
	}
	return State{State: *start, constants: c}
}

// CopyFrom makes the state a copy of another, in its own memory.
func (s *State) CopyFrom(from *State) {
	s.State.CopyFrom(&from.State)
	s.constants, s.Entries = from.constants, append(s.Entries[:0], from.Entries...)
	s.Cache.copyFrom(&from.Cache)
}

// trial returns a copy of the position to try things on.
func (s *State) trial() *State { return &State{State: *s.Clone(), constants: s.constants} }

// forget drops all that was worked out from the position.
func (s *State) forget() {
	s.Entries = s.Entries[:0]
	s.Cache.epoch++
}

// Text returns the action text of a menu entry.
func (s *State) Text(entry int) string {
	s.Menu()
	return s.ActionText(s.Entries[entry].Action, s.picksOf(&s.Entries[entry]))
}

// Step takes a menu entry.
func (s *State) Step(entry int, dice env.Dice, log *env.Log) {
	s.Menu()
	s.Take(s.Entries[entry].Action, rules.Details{Picks: s.picksOf(&s.Entries[entry])}, dice, log)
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
