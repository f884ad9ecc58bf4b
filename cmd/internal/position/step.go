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
	for i, step := range steps {
		err := step.Apply(state, seeded)
		for errors.As(err, new(*env.Refusal)) && state.Menu() == 1 {
			state.Step(0, seeded, nil)
			err = step.Apply(state, seeded)
		}
		if err != nil {
			return fmt.Errorf("step %d, %q: %w", i+1, step.Action+step.Correction, err)
		}
	}
	return nil
}
