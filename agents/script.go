package agents

import (
	"encoding/json"
	"fmt"
	"maps"
	"math"
	"slices"

	"github.com/sandtable/sandtable/env"
)

const (
	scriptFormat     = "sandtable-script"
	scriptVersion    = 1
	defaultLookahead = 4
	maxLookahead     = 1000
	// biasTerm is the evaluation's constant: what it is worth to be the one deciding.
	biasTerm = "(bias)"
)

// A Script is the weights of the scripted agent and of its evaluation, by the
// names of a game's terms. A term that it does not name has no weight.
type Script struct {
	Format     string             `json:"format"`
	Version    int                `json:"version"`
	Rules      string             `json:"rules"`
	Menu       map[string]float32 `json:"menu"`
	Evaluation map[string]float32 `json:"evaluation"`
	// Lookahead is how many scripted steps mcts takes from a leaf before it asks the evaluation.
	Lookahead int `json:"lookahead"`
	// Provenance says how the weights were made.
	Provenance map[string]string `json:"provenance,omitempty"`
}

// ReadScript reads a script file.
func ReadScript(text []byte) (*Script, error) {
	script := &Script{Lookahead: defaultLookahead}
	if err := json.Unmarshal(text, script); err != nil {
		return nil, fmt.Errorf("not a script: %w", err)
	}
	if script.Format != scriptFormat {
		return nil, fmt.Errorf("not a script: its format is %q, not %q", script.Format, scriptFormat)
	}
	if script.Version < 1 || script.Version > scriptVersion {
		return nil, fmt.Errorf("the script has format version %d, and this release reads up to %d", script.Version, scriptVersion)
	}
	if script.Lookahead < 0 || script.Lookahead > maxLookahead {
		return nil, fmt.Errorf("the script's lookahead must be from 0 to %d", maxLookahead)
	}
	return script, nil
}

// Check reports whether the script fits a rule set.
func (s *Script) Check(rules *env.Rules) error {
	if s.Rules != rules.Name {
		return fmt.Errorf("the script is for %s, not for %s", s.Rules, rules.Name)
	}
	terms := termsOf(rules)
	for i, weights := range []map[string]float32{s.Menu, s.Evaluation} {
		known := [][]string{terms.Menu, terms.Evaluation}[i]
		for _, name := range slices.Sorted(maps.Keys(weights)) {
			if !slices.Contains(known, name) {
				return fmt.Errorf("the script weighs %q, which is no term of %s", name, rules.Name)
			}
		}
	}
	return nil
}

// termsOf names the columns that a scorer reads.
func termsOf(rules *env.Rules) env.Terms {
	terms := rules.Terms
	if len(terms.Menu) == 0 {
		terms = env.Terms{Menu: rules.Features.Menu, Evaluation: rules.Features.Globals}
	}
	terms.Evaluation = append(slices.Clip(terms.Evaluation), biasTerm)
	return terms
}

// weights is a script in the order of a game's terms.
type weights struct {
	menu, evaluation []float32
	lookahead        int
}

func (s *Script) weights(rules *env.Rules) weights {
	inOrder := func(byName map[string]float32, names []string) []float32 {
		values := make([]float32, len(names))
		for i, name := range names {
			values[i] = byName[name]
		}
		return values
	}
	terms := termsOf(rules)
	return weights{inOrder(s.Menu, terms.Menu), inOrder(s.Evaluation, terms.Evaluation), s.Lookahead}
}

// A scorer applies a script to states, on one goroutine. What it returns is
// valid until the same method is called again.
type scorer struct {
	weights
	// rows and row are the terms behind the last scores and the last value.
	rows, row []float32
	scores    []float32
	obs       env.Observation
}

// score returns the weighted sum of each menu entry.
func (s *scorer) score(state env.State) []float32 {
	if scripter, ok := state.(env.Scripter); ok {
		s.rows = scripter.MenuTerms(s.rows[:0])
	} else {
		state.Observe(&s.obs)
		s.rows = append(s.rows[:0], s.obs.Menu...)
	}
	s.scores = s.scores[:0]
	for entry := range state.Menu() {
		s.scores = append(s.scores, dot(s.menu, s.rows[entry*len(s.menu):]))
	}
	return s.scores
}

// value returns the evaluation's estimate of the deciding seat's score.
func (s *scorer) value(state env.State) float32 {
	if scripter, ok := state.(env.Scripter); ok {
		s.row = scripter.EvaluationTerms(s.row[:0])
	} else {
		state.Observe(&s.obs)
		s.row = append(s.row[:0], s.obs.Globals...)
	}
	s.row = append(s.row, 1)
	return float32(1 / (1 + math.Exp(-float64(dot(s.evaluation, s.row)))))
}

// dot keeps four sums, so that each addition need not wait for the last.
func dot(weights, terms []float32) float32 {
	terms = terms[:len(weights)]
	var a, b, c, d float32
	for len(weights) >= 4 && len(terms) >= 4 {
		a += weights[0] * terms[0]
		b += weights[1] * terms[1]
		c += weights[2] * terms[2]
		d += weights[3] * terms[3]
		weights, terms = weights[4:], terms[4:]
	}
	for i, w := range weights {
		a += w * terms[i]
	}
	return a + b + c + d
}

// best returns the index of the first of the highest scores.
func best(scores []float32) int {
	top := 0
	for i, score := range scores {
		if score > scores[top] {
			top = i
		}
	}
	return top
}
