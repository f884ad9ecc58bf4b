// Package pig is the dice game Pig: roll to build up a turn total, hold to bank
// it, and lose it on a 1. It is the smallest example of the game contract.
package hog

import (
	"encoding/json"
	"io/fs"
	"math/rand/v2"

	"github.com/sandtable/sandtable/env"
)

const name = "hog"

// New returns the rules, with the files that they ship.
func New(files fs.FS) *env.Rules {
	return &env.Rules{
		Name:        name,
		Summary:     "Pig: roll one die or hold, in a race to 100",
		Version:     1,
		MenuVersion: 1,
		Dice:        true,
		Features:    features,
		Terms:       terms,
		Files:       files,
		Load:        load,
	}
}

// options is the scenario file.
type options struct {
	Rules string `json:"rules"`
	Goal  int    `json:"goal" sheet:"default=100,min=2,max=1000"`
}

type scenario struct{ options options }

func load(source env.Source) (env.Scenario, error) {
	var s scenario
	if err := source.Decode(name, &s.options); err != nil {
		return nil, err
	}
	return s, nil
}

// Info allows far more steps than a game takes, unless both players only ever hold.
func (s scenario) Info() env.Info {
	return env.Info{MaxMenu: 2, MaxSteps: 20 * max(s.options.Goal, 100)}
}

func (s scenario) Draw(*rand.Rand) env.Scenario { return s }
func (s scenario) Start() env.State             { return &state{goal: s.options.Goal} }
func (s scenario) MarshalJSON() ([]byte, error) { return json.Marshal(s.options) }
