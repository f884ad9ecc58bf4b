// Package games is the catalogue: a name or a scenario file in, a game out.
package games

import (
	"io/fs"
	"path"
	"slices"
	"strings"

	"github.com/sandtable/sandtable/data"
	"github.com/sandtable/sandtable/env"
	"github.com/sandtable/sandtable/env/acw"
	"github.com/sandtable/sandtable/env/battle"
	"github.com/sandtable/sandtable/env/blitzkrieg"
	"github.com/sandtable/sandtable/env/connect4"
	"github.com/sandtable/sandtable/env/evolution"
	"github.com/sandtable/sandtable/env/internal/strict"
	"github.com/sandtable/sandtable/env/pig"
)

// builtIn lists the rule sets of this module.
func builtIn() []*env.Rules {
	return []*env.Rules{
		// Wargames.
		evolution.New(files("evolution")),
		evolution.NewWorldAtWar(files("world-at-war")),
		battle.New(files("battle")),
		acw.New(files("acw")),
		blitzkrieg.New(files("blitzkrieg")),

		// Solved games, which test search and learning.
		connect4.New(files("connect4")),
		pig.New(files("pig")),
	}
}

func files(game string) fs.FS {
	folder, _ := fs.Sub(data.Files, game) // Only an invalid path fails.
	return folder
}

// A Catalogue knows rule sets by name. It is safe for concurrent use.
type Catalogue struct {
	rules []*env.Rules
}

// New returns the catalogue of the built-in games and any extra ones. An extra
// game replaces an earlier one of the same name.
func New(extra ...*env.Rules) *Catalogue {
	c := &Catalogue{builtIn()}
	for i, rules := range c.rules {
		if rules.LoadArmy != nil {
			c.rules[i] = env.WithSetUp(rules)
		}
	}
	for _, rules := range extra {
		c.rules = slices.DeleteFunc(c.rules, func(r *env.Rules) bool { return strict.Fold(r.Name) == strict.Fold(rules.Name) })
		c.rules = append(c.rules, rules)
	}
	return c
}

// All returns every rule set.
func (c *Catalogue) All() []*env.Rules { return slices.Clone(c.rules) }

// A NameError says that no game, scenario or army has a name, and gives the nearest.
type NameError struct{ message string }

func (e *NameError) Error() string { return e.message }

// pick finds a name among the known ones, blind to letter case.
func pick(kind, name string, known []string) (int, error) {
	i, err := strict.Pick(kind, name, known)
	if err != nil {
		return i, &NameError{err.Error()}
	}
	return i, nil
}

// Rules returns the rule set of a name, or a [*NameError].
func (c *Catalogue) Rules(name string) (*env.Rules, error) {
	names := make([]string, len(c.rules))
	for i, rules := range c.rules {
		names[i] = rules.Name
	}
	i, err := pick("game", name, names)
	if err != nil {
		return nil, err
	}
	return c.rules[i], nil
}

const defaultScenario = "default"

// Scenarios returns the names of a game's built-in scenarios: "default" and
// then the rest in order.
func Scenarios(rules *env.Rules) []string {
	named := slices.DeleteFunc(shipped(rules, "scenarios"), func(name string) bool { return name == defaultScenario })
	return slices.Insert(named, 0, defaultScenario)
}

// Armies returns the names of a game's built-in armies, in order.
func Armies(rules *env.Rules) []string { return shipped(rules, "armies") }

func shipped(rules *env.Rules, folder string) []string {
	names := []string{}
	if rules.Files != nil {
		paths, _ := fs.Glob(rules.Files, folder+"/*.yaml") // Only a bad pattern fails.
		for _, p := range paths {
			names = append(names, strings.TrimSuffix(path.Base(p), ".yaml"))
		}
	}
	return names
}
