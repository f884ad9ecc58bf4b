package envtest

import (
	"encoding/json"
	"errors"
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

// checkSkipping reads every nth feature, from a first, and compares those with the snapshot's.
func (s *snapshot) checkSkipping(state env.State, names env.Features, first, every int) error {
	part := func(names []string) []float32 {
		reads := make([]float32, len(names))
		for i := first; i < len(reads); i += every {
			reads[i] = 1
		}
		return reads
	}
	obs := env.Observation{Reads: env.Reads{Entities: part(names.Entities), Menu: part(names.Menu)}}
	state.Observe(&obs)
	agree := func(whole, some, reads []float32) bool {
		for i := range min(len(whole), len(some)) {
			if reads[i%len(reads)] > 0 && whole[i] != some[i] {
				return false
			}
		}
		return len(whole) == len(some)
	}
	if !agree(s.obs.Entities, obs.Entities, obs.Reads.Entities) || !agree(s.obs.Menu, obs.Menu, obs.Reads.Menu) ||
		!slices.Equal(s.obs.Globals, obs.Globals) || !slices.Equal(s.obs.Links, obs.Links) {
		return errors.New("a feature that is read changes when others are not")
	}
	return nil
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
