package envtest

import (
	"encoding/json"
	"fmt"
	"slices"

	"github.com/sandtable/sandtable/env"
)

// A snapshot is all that can be read of a state.
type snapshot struct {
	seat            env.Seat
	result          env.Result
	hash            uint64
	menu            []string
	obs             env.Observation
	terms, evaluate []float32
	view            string
}

func snap(state env.State) *snapshot {
	s := &snapshot{seat: state.Seat(), view: toJSON(state.View())}
	for entry := range state.Menu() {
		s.menu = append(s.menu, state.Text(entry))
	}
	if s.seat == env.Nobody {
		s.result = state.Result()
		return s
	}
	s.hash = state.Hash()
	state.Observe(&s.obs)
	if scripter, ok := state.(env.Scripter); ok {
		s.terms, s.evaluate = scripter.MenuTerms(nil), scripter.EvaluationTerms(nil)
	}
	return s
}

// decisionDiffers names the first thing that the deciding seat would find
// different in another snapshot, leaving aside the view, or returns "".
func (s *snapshot) decisionDiffers(o *snapshot) string {
	switch {
	case s.seat != o.seat || s.result != o.result:
		return "seat or result"
	case !slices.Equal(s.menu, o.menu):
		return fmt.Sprintf("menu (%.200q against %.200q)", s.menu, o.menu)
	case !sameObservation(&s.obs, &o.obs):
		return "observation"
	case !slices.Equal(s.terms, o.terms) || !slices.Equal(s.evaluate, o.evaluate):
		return "script terms"
	case s.hash != o.hash:
		return "hash"
	}
	return ""
}

// expect returns an error, which starts with the complaint, unless a state reads the same.
func (s *snapshot) expect(state env.State, complaint string) error {
	o := snap(state)
	if s.view != o.view {
		return fmt.Errorf("%s: another view (%s)", complaint, contrast(s.view, o.view))
	}
	if what := s.decisionDiffers(o); what != "" {
		return fmt.Errorf("%s: another %s", complaint, what)
	}
	return nil
}

func sameObservation(a, b *env.Observation) bool {
	return slices.Equal(a.Globals, b.Globals) && slices.Equal(a.Entities, b.Entities) &&
		slices.Equal(a.Menu, b.Menu) && slices.Equal(a.Links, b.Links)
}

// toJSON panics on a value that has no JSON, which Check reports like any other panic.
func toJSON(value any) string {
	text, err := json.Marshal(value)
	if err != nil {
		panic(err)
	}
	return string(text)
}

// contrast shows two texts around their first difference.
func contrast(a, b string) string {
	same := 0
	for same < min(len(a), len(b)) && a[same] == b[same] {
		same++
	}
	from := max(0, same-60)
	return fmt.Sprintf("…%.100s… against …%.100s…", a[from:], b[from:])
}
