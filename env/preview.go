package env

import "errors"

// Odds is one figure of what an action may do.
type Odds struct {
	// Label says what is counted, such as "expected kills" or "chance to suppress".
	// One that starts with "chance" has a value from 0 to 1.
	Label string  `json:"label"`
	Value float64 `json:"value"`
}

// Previewer is implemented by states that can give the odds of an action.
type Previewer interface {
	// Odds returns the odds of a legal action, from the code that resolves it.
	// It changes nothing, and uses only what the deciding seat knows.
	Odds(action string) []Odds
}

// A Preview is what an action would do.
type Preview struct {
	Action  string   `json:"action"`
	Legal   bool     `json:"legal"`
	Refusal *Refusal `json:"refusal,omitempty"`
	Odds    []Odds   `json:"odds,omitempty"`
}

// Try previews an action in the deciding seat's view, which it leaves alone.
func Try(view State, action string) Preview {
	rng := Seed{}.Rand()
	trial := view.Copy(nil)
	if secretive, ok := trial.(Secretive); ok {
		secretive.Sample(rng)
	}
	if err := trial.Play(action, RandomDice(rng), nil); err != nil {
		return Preview{Action: action, Refusal: asRefusal(err)}
	}
	preview := Preview{Action: action, Legal: true}
	if previewer, ok := view.(Previewer); ok {
		preview.Odds = previewer.Odds(action)
	}
	return preview
}

func asRefusal(err error) *Refusal {
	if refusal, ok := errors.AsType[*Refusal](err); ok {
		return refusal
	}
	return &Refusal{Reason: err.Error()}
}
