package env

import (
	"bytes"
	"encoding/json"
	"errors"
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

// UnmarshalJSON refuses fields that it does not know. A number stands for the action of its digits.
func (s *Step) UnmarshalJSON(text []byte) error {
	*s = Step{}
	switch {
	case bytes.HasPrefix(text, []byte("{")):
		decoder := json.NewDecoder(bytes.NewReader(text))
		decoder.DisallowUnknownFields()
		return decoder.Decode((*stepFields)(s))
	case bytes.IndexAny(text, "0123456789") == 0:
		s.Action = string(text)
		return nil
	}
	return json.Unmarshal(text, &s.Action)
}
