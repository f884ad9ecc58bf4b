package games

import (
	"encoding/json"
	"errors"
	"maps"
	"slices"

	"github.com/sandtable/sandtable/env"
	"github.com/sandtable/sandtable/env/internal/strict"
)

// A Sheet is a scenario or an army that has passed its game's checks.
type Sheet struct {
	Rules *env.Rules
	// JSON is the whole of it, which needs no other file.
	JSON json.RawMessage
	// Scenario is nil in the sheet of an army.
	Scenario env.Scenario
}

// YAML returns the sheet as a file for people to edit.
func (s Sheet) YAML() ([]byte, error) { return strict.Tidy(s.Rules.Name, s.JSON) }

// ScenarioSheet returns the sheet of a scenario. It refuses one that is too large
// to load again, as a record's scenario must.
func ScenarioSheet(rules *env.Rules, scenario env.Scenario) (Sheet, error) {
	text, err := scenario.MarshalJSON()
	if len(text) > strict.MaxBytes {
		return Sheet{}, errors.New("a scenario may have at most 1 MiB with its armies written out")
	}
	return Sheet{Rules: rules, JSON: text, Scenario: scenario}, err
}

// ArmySheet returns the sheet of an army, by built-in name or path.
func ArmySheet(rules *env.Rules, name string) (Sheet, error) {
	file, err := openArmy(rules, name, ".")
	if err != nil {
		return Sheet{}, err
	}
	return loadArmy(rules, file)
}

// ArmyFile returns an army's file, by built-in name or path.
func ArmyFile(rules *env.Rules, name string) (env.File, error) { return openArmy(rules, name, ".") }

func loadArmy(rules *env.Rules, file env.File) (Sheet, error) {
	text, err := rules.LoadArmy(file)
	return Sheet{Rules: rules, JSON: text}, err
}

// ReadSheet checks a file that may be a scenario or an army. An army that does
// not name its rules goes to the first game that accepts it.
func (c *Catalogue) ReadSheet(file env.File) (Sheet, error) {
	root, err := strict.Parse(file.Name, file.Text)
	if err != nil {
		return Sheet{}, err
	}
	for _, rules := range c.rules {
		if !root.Has("rules") && rules.LoadArmy != nil {
			if army, err := loadArmy(rules, file); err == nil {
				return army, nil
			}
		}
	}
	game, source, err := c.ownScenario(file)
	if err != nil {
		return Sheet{}, err
	}
	scenario, err := game.Rules.Load(source)
	switch {
	case err == nil:
		return ScenarioSheet(game.Rules, scenario)
	case game.Rules.LoadArmy == nil || slices.ContainsFunc(c.scenarioKeys(game.Rules), root.Has):
		return Sheet{}, err
	}
	return loadArmy(game.Rules, file)
}

// scenarioKeys returns the keys that mark a file as a scenario, whatever else is
// wrong with it: those of the game's default scenario that its armies lack.
func (c *Catalogue) scenarioKeys(rules *env.Rules) []string {
	keysOf := func(sheet Sheet, err error) []string {
		var object map[string]json.RawMessage
		if err != nil || json.Unmarshal(sheet.JSON, &object) != nil {
			return nil
		}
		return slices.Collect(maps.Keys(object))
	}
	keys, shared := []string{"armies"}, []string{"rules", "version", "name"}
	if game, err := c.Open(rules.Name, nil); err == nil {
		keys = append(keys, keysOf(ScenarioSheet(rules, game.Scenario))...)
	}
	for _, army := range Armies(rules) {
		shared = append(shared, keysOf(ArmySheet(rules, army))...)
	}
	return slices.DeleteFunc(keys, func(key string) bool { return slices.Contains(shared, key) })
}
