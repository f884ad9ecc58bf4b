package games

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/sandtable/sandtable/env"
	"github.com/sandtable/sandtable/env/internal/strict"
)

// Open returns the game that a name stands for: GAME, GAME/SCENARIO or the path
// of a scenario file. Armies is empty, or holds each seat's army, by built-in
// name or path, in place of the scenario's. A name that is neither built in nor
// like a path gives a [*NameError].
func (c *Catalogue) Open(name string, armies []string) (env.Game, error) {
	game, source, err := c.builtInScenario(name)
	if err != nil && isPath(name) {
		var file env.File
		if file, err = readFile(name); err == nil {
			game, source, err = c.ownScenario(file)
		}
	}
	if err != nil {
		return env.Game{}, err
	}
	for _, army := range armies {
		file, err := openArmy(game.Rules, strings.TrimSpace(army), ".")
		if err != nil {
			return env.Game{}, err
		}
		source.Armies = append(source.Armies, file)
	}
	return load(game, source)
}

// Load is [Catalogue.Open] for callers that must not be led to a file: it reads
// nothing from disk. The scenario and each army are given as text, or by a
// built-in name alone. A scenario's text may name built-in armies only.
func (c *Catalogue) Load(scenario env.File, armies []env.File) (env.Game, error) {
	var game env.Game
	var source env.Source
	var err error
	if len(scenario.Text) == 0 {
		game, source, err = c.builtInScenario(scenario.Name)
	} else {
		game, source, err = c.ownScenario(scenario)
	}
	if err != nil {
		return env.Game{}, err
	}
	source.OpenArmy = func(name string) (env.File, error) { return builtInArmy(game.Rules, name) }
	for _, army := range armies {
		if len(army.Text) == 0 {
			if army, err = source.OpenArmy(army.Name); err != nil {
				return env.Game{}, err
			}
		}
		source.Armies = append(source.Armies, army)
	}
	return load(game, source)
}

// load gives a game its scenario, if a record can hold that.
func load(game env.Game, source env.Source) (env.Game, error) {
	if n := len(source.Armies); n != 0 && n != 2 {
		return env.Game{}, fmt.Errorf("a game takes two armies, one for each seat, not %d", n)
	}
	var err error
	if game.Scenario, err = game.Rules.Load(source); err != nil {
		return env.Game{}, err
	}
	if _, err := ScenarioSheet(game.Rules, game.Scenario); err != nil {
		return env.Game{}, fmt.Errorf("%s: %w", game.Name, err)
	}
	return game, nil
}

// builtInScenario finds GAME or GAME/SCENARIO. The game is not yet loaded.
func (c *Catalogue) builtInScenario(name string) (env.Game, env.Source, error) {
	gameName, scenario, named := strings.Cut(name, "/")
	if !named {
		scenario = defaultScenario
	}
	rules, err := c.Rules(gameName)
	if err != nil {
		return env.Game{}, env.Source{}, err
	}
	known := Scenarios(rules)
	i, err := pick(rules.Name+" scenario", scenario, known)
	if err != nil {
		return env.Game{}, env.Source{}, err
	}
	game := env.Game{Name: rules.Name, Rules: rules}
	if known[i] != defaultScenario {
		game.Name += "/" + known[i]
	}
	source := env.Source{OpenArmy: func(name string) (env.File, error) { return builtInArmy(rules, name) }}
	if slices.Contains(shipped(rules, "scenarios"), known[i]) {
		source.File, err = readShipped(rules, "scenarios", known[i])
	}
	return game, source, err
}

// ownScenario finds the rules of a user's scenario. The game is not yet loaded.
func (c *Catalogue) ownScenario(file env.File) (env.Game, env.Source, error) {
	if len(bytes.TrimSpace(file.Text)) == 0 {
		return env.Game{}, env.Source{}, fmt.Errorf("%s: the file is empty", file.Name)
	}
	root, err := strict.Parse(file.Name, file.Text)
	if err != nil {
		return env.Game{}, env.Source{}, err
	}
	rules, err := c.rulesOf(root)
	source := env.Source{File: file, OpenArmy: func(name string) (env.File, error) {
		army, err := openArmy(rules, name, filepath.Dir(file.Name))
		if err != nil {
			// A name in a file is a fault of that file, and no NameError of the caller's.
			return army, errors.New(err.Error())
		}
		return army, nil
	}}
	return env.Game{Name: file.Name, Rules: rules}, source, err
}

// rulesOf returns the rule set that a file names.
func (c *Catalogue) rulesOf(root strict.Mark) (*env.Rules, error) {
	if !root.Has("rules") {
		return nil, root.Errorf(`"rules" is missing: name the game, as in "rules: %s"`, c.rules[0].Name)
	}
	rules, err := c.Rules(root.At("rules").Text())
	if err != nil {
		return nil, root.At("rules").Errorf("%s", err.Error())
	}
	return rules, nil
}

// openArmy finds a built-in army, or else a file from a folder.
func openArmy(rules *env.Rules, name, folder string) (env.File, error) {
	if rules.LoadArmy == nil {
		return env.File{}, &NameError{rules.Name + " has no armies"}
	}
	path := name
	if !filepath.IsAbs(path) {
		path = filepath.Join(folder, name)
	}
	file, err := builtInArmy(rules, name)
	if err != nil && isPath(path) {
		return readFile(path)
	}
	return file, err
}

func builtInArmy(rules *env.Rules, name string) (env.File, error) {
	known := Armies(rules)
	i, err := pick(rules.Name+" army", name, known)
	if err != nil {
		return env.File{}, err
	}
	return readShipped(rules, "armies", known[i])
}

// isPath reports whether a name that is not built in was meant as a file.
func isPath(name string) bool {
	info, err := os.Stat(name)
	return err == nil && !info.IsDir() || slices.Contains([]string{".yaml", ".yml", ".json"}, strings.ToLower(filepath.Ext(name)))
}

func readShipped(rules *env.Rules, folder, name string) (env.File, error) {
	path := folder + "/" + name + ".yaml"
	text, err := fs.ReadFile(rules.Files, path)
	return env.File{Name: rules.Name + "/" + path, Text: text}, err
}

// readFile reads no more of a file than it takes to refuse one that is too large.
func readFile(path string) (env.File, error) {
	f, err := os.Open(path)
	if err != nil {
		return env.File{}, err
	}
	defer f.Close()
	text, err := io.ReadAll(io.LimitReader(f, strict.MaxBytes+1))
	return env.File{Name: path, Text: text}, err
}
