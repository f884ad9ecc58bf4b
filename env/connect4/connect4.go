// Package connect4 is Connect Four on the standard board of seven columns and
// six rows. The game is solved, which makes it a test of search and learning.
package connect4

import (
	"encoding/json"
	"io/fs"
	"math/rand/v2"

	"github.com/sandtable/sandtable/env"
)

const name = "connect4"

// New returns the rules, with the files that they ship.
func New(files fs.FS) *env.Rules {
	return &env.Rules{
		Name:        name,
		Summary:     "Connect Four: drop discs, and be first to line up four",
		Version:     1,
		MenuVersion: 1,
		Features:    features(),
		Glossary:    glossary(),
		Terms:       env.Terms{Menu: names(dropFeatures), Evaluation: names(standingFeatures())},
		Files:       files,
		Load:        load,
	}
}

// options is the scenario file.
type options struct {
	Rules string `json:"rules"`
	// Opening stops short of the seventh move, which could win.
	Opening int `json:"opening" sheet:"default=4,min=0,max=6"`
}

type scenario struct{ options options }

func load(source env.Source) (env.Scenario, error) {
	var s scenario
	if err := source.Decode(name, &s.options); err != nil {
		return nil, err
	}
	return s, nil
}

func (s scenario) Info() env.Info {
	return env.Info{MaxMenu: columns, MaxSteps: columns * rows, Opening: s.options.Opening}
}

func (s scenario) Draw(*rand.Rand) env.Scenario { return s }
func (s scenario) Start() env.State             { return &state{open: 0x6543210, entries: columns} }
func (s scenario) MarshalJSON() ([]byte, error) { return json.Marshal(s.options) }
