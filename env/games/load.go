package games

import "github.com/sandtable/sandtable/env"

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
	if game.Scenario, err = game.Rules.Load(source); err != nil {
		return env.Game{}, err
	}
	return game, nil
}
