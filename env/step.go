package env

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"

	"github.com/sandtable/sandtable/env/internal/strict"
)

// A Step is one of a list that leads to a position, as people write it: an action,
// with or without its dice, or else a correction. In JSON, an action's text alone is
// one too.
type Step struct {
	Action     string `json:"action,omitempty"`
	Dice       []int  `json:"dice,omitempty"`
	Correction string `json:"correction,omitempty"`
}

// stepFields is a [Step] without its methods.
type stepFields Step

// Apply takes the step on a state. It rolls the given dice, which may be nil, only if it has none of its own.
func (s Step) Apply(state State, dice Dice) error {
	switch {
	case state.Seat() == Nobody:
		return errors.New("the game is over")
	case s.Correction != "" && (s.Action != "" || len(s.Dice) > 0):
		return errors.New("a correction has no action and no dice")
	case s.Correction != "":
		return (&Entry{Type: CorrectionEntry, Action: s.Correction}).Apply(state, nil, nil)
	case s.Dice != nil:
		dice = nil
	}
	return (&Entry{Type: ActionEntry, Action: s.Action, Dice: s.Dice}).Apply(state, dice, nil)
}

// MarshalJSON writes the shortest form.
func (s Step) MarshalJSON() ([]byte, error) {
	if len(s.Dice) == 0 && s.Correction == "" {
		return json.Marshal(s.Action)
	}
	return json.Marshal(stepFields(s))
}

// UnmarshalSheet reads a step's fields, or an action's text alone, which may be a number.
func (s *Step) UnmarshalSheet(at strict.Mark) error {
	*s = Step{}
	if at.IsMapping() {
		return at.Decode((*stepFields)(s))
	}
	return at.Decode(&s.Action)
}

// UnmarshalJSON reads a step as a scenario file does.
func (s *Step) UnmarshalJSON(text []byte) error {
	// A sheet is a mapping, which a step need not be.
	sheet, err := strict.Parse("the step", fmt.Appendf(nil, `{"step": %s}`, text))
	if err != nil {
		return err
	}
	err = s.UnmarshalSheet(sheet.At("step"))
	return cmp.Or(errors.Unwrap(err), err) // Its place in that sheet would tell nothing.
}
