// Package script holds the linear scorer behind the scripted and mcts agents: its
// file, and how it weighs a game's terms.
package script

import (
	"errors"
	"fmt"
	"maps"
	"slices"

	"github.com/sandtable/sandtable/env"
	"github.com/sandtable/sandtable/env/jsonfile"
	"github.com/sandtable/sandtable/env/kit/sheet"
)

const (
	format           = "sandtable-script"
	version          = 1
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

// New returns a script for a rule set that weighs nothing.
func New(rules *env.Rules) *Script {
	return &Script{Format: format, Version: version, Rules: rules.Name, Lookahead: defaultLookahead}
}

// Read reads a script file.
func Read(text []byte) (*Script, error) {
	script := &Script{Lookahead: defaultLookahead}
	if err := jsonfile.Unmarshal(text, script); err != nil {
		return nil, fmt.Errorf("not a script: %w", err)
	}
	if script.Format != format {
		return nil, fmt.Errorf("not a script: its format is %q, not %q", script.Format, format)
	}
	if script.Version < 1 || script.Version > version {
		return nil, fmt.Errorf("the script has format version %d, and this release reads up to %d",
			script.Version, version)
	}
	if script.Lookahead < 0 || script.Lookahead > maxLookahead {
		return nil, fmt.Errorf("the script's lookahead must be from 0 to %d", maxLookahead)
	}
	if script.Rules == "" {
		return nil, errors.New(`the script needs "rules", the name of its game`)
	}
	if err := checkNotNull(text); err != nil {
		return nil, err
	}
	return script, nil
}

// checkNotNull refuses a weight of null. That is how JavaScript and pandas write NaN, and Go would read it as 0.
func checkNotNull(text []byte) error {
	var file struct{ Menu, Evaluation map[string]*float32 }
	if err := jsonfile.Unmarshal(text, &file); err != nil {
		return err
	}
	for _, weights := range []map[string]*float32{file.Menu, file.Evaluation} {
		for _, name := range slices.Sorted(maps.Keys(weights)) {
			if weights[name] == nil {
				return fmt.Errorf("the script's weight for %q is null: give a number, or leave the term out", name)
			}
		}
	}
	return nil
}

// Check reports whether the script fits a rule set.
func (s *Script) Check(rules *env.Rules) error {
	if sheet.Fold(s.Rules) != sheet.Fold(rules.Name) {
		return fmt.Errorf("the script is for %s, not for %s", s.Rules, rules.Name)
	}
	terms := Terms(rules)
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

// Terms names the columns that a [Scorer] reads.
func Terms(rules *env.Rules) env.Terms {
	terms := rules.Terms
	if len(terms.Menu) == 0 {
		terms = env.Terms{Menu: rules.Features.Menu, Evaluation: rules.Features.Globals}
	}
	terms.Evaluation = append(slices.Clip(terms.Evaluation), biasTerm)
	return terms
}

// Weights are a script in the order of its game's [Terms].
type Weights struct {
	Menu, Evaluation []float32
	Lookahead        int
}

// Weights puts the script in the order of a rule set's terms, and drops those that it lacks.
func (s *Script) Weights(rules *env.Rules) Weights {
	inOrder := func(byName map[string]float32, names []string) []float32 {
		values := make([]float32, len(names))
		for i, name := range names {
			values[i] = byName[name]
		}
		return values
	}
	terms := Terms(rules)
	return Weights{inOrder(s.Menu, terms.Menu), inOrder(s.Evaluation, terms.Evaluation), s.Lookahead}
}
