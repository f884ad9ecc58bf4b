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

// A Step is an action and, unless they are left to the seed, its dice. Or it is a correction.
type Step struct {
	Action     string `json:"action"`
	Dice       []int  `json:"dice"`
	Correction string `json:"correction"`
}

// UnmarshalJSON also takes the action's text alone. A number stands for its digits.
func (s *Step) UnmarshalJSON(text []byte) error {
	type fields Step
	switch {
	case text[0] == '{':
		return Decode(text, (*fields)(s))
	case '0' <= text[0] && text[0] <= '9':
		s.Action = string(text)
		return nil
	}
	return json.Unmarshal(text, &s.Action)
}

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
func Play(state env.State, steps []Step, seeded env.Dice) error {
	for i, step := range steps {
		err := step.take(state, seeded)
		for _, refused := errors.AsType[*env.Refusal](err); refused && state.Menu() == 1; _, refused = errors.AsType[*env.Refusal](err) {
			state.Step(0, seeded, nil)
			err = step.take(state, seeded)
		}
		if err != nil {
			return fmt.Errorf("step %d, %q: %w", i+1, step.Action+step.Correction, err)
		}
	}
	return nil
}

// take rolls the seeded dice unless the step has its own.
func (s Step) take(state env.State, seeded env.Dice) error {
	switch {
	case state.Seat() == env.Nobody:
		return errors.New("the game is over")
	case s.Correction != "" && (s.Action != "" || s.Dice != nil):
		return errors.New("a correction has no action and no dice")
	case s.Correction != "":
		return (&env.Entry{Type: env.CorrectionEntry, Action: s.Correction}).Apply(state, nil, nil)
	case s.Dice != nil:
		seeded = nil
	}
	return (&env.Entry{Type: env.ActionEntry, Action: s.Action, Dice: s.Dice}).Apply(state, seeded, nil)
}
