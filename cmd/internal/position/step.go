// Package position sets up positions from their steps, and keeps the benchmark of
// tactical positions that each wargame ships.
package position

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"

	"github.com/sandtable/sandtable/env"
)

// Decode reads one JSON value, and refuses fields that it does not know.
func Decode(text []byte, into any) error {
	decoder := json.NewDecoder(bytes.NewReader(text))
	decoder.DisallowUnknownFields()
	if err := decoder.Decode(into); err != nil {
		return err
	}
	if decoder.More() {
		return errors.New("there is more on the line")
	}
	return nil
}

// Play takes the steps on a state. A step that leaves no choice may be left out
// of them, and then rolls the seeded dice.
func Play(state env.State, steps []env.Step, seeded env.Dice) error {
	return (&player{state: state, seeded: seeded}).play(steps)
}

// A player takes steps on a state, and notes them as a record would.
type player struct {
	state   env.State
	seeded  env.Dice
	entries []env.Entry
	rolled  []int
}

func (p *player) play(steps []env.Step) error {
	for i, step := range steps {
		err := p.take(step)
		for errors.As(err, new(*env.Refusal)) && p.state.Menu() == 1 {
			if err = p.take(env.Step{Action: p.state.Text(0)}); err != nil {
				break
			}
			err = p.take(step)
		}
		if err != nil {
			return fmt.Errorf("step %d, %q: %w", i+1, step.Action+step.Correction, err)
		}
	}
	return nil
}

func (p *player) take(step env.Step) error {
	entry := env.Entry{Type: env.ActionEntry, Seat: p.state.Seat(), Action: step.Action}
	if step.Correction != "" {
		entry.Type, entry.Action = env.CorrectionEntry, step.Correction
	}
	p.rolled = step.Dice
	var dice env.Dice
	if p.seeded != nil {
		dice = p
	}
	if err := step.Apply(p.state, dice); err != nil {
		return err
	}
	entry.Dice = p.rolled
	p.entries = append(p.entries, entry)
	return nil
}

// Roll notes the seeded dice of a step that has none of its own.
func (p *player) Roll(sides int, label string) int {
	face := p.seeded.Roll(sides, label)
	p.rolled = append(p.rolled, face)
	return face
}
