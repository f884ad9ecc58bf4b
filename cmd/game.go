package cmd

import (
	"errors"

	"github.com/spf13/cobra"

	"github.com/sandtable/sandtable/env"
	"github.com/sandtable/sandtable/env/games"
)

func (a *app) catalogue() *games.Catalogue { return games.New(a.extra...) }

// gameOrFirst returns the first argument or, without one, the catalogue's first game.
func (a *app) gameOrFirst(args []string) string {
	if len(args) > 0 {
		return args[0]
	}
	return a.catalogue().All()[0].Name
}

// armyFlag is --army.
type armyFlag struct{ names []string }

func addArmy(c *cobra.Command) *armyFlag {
	f := new(armyFlag)
	c.Flags().StringSliceVar(&f.names, "army", nil, "the two seats' armies, `A,B`, by name or file, in place of the scenario's")
	return f
}

// openGame opens a command's GAME and logs its warnings. Armies is nil in a command without --army.
func (a *app) openGame(name string, armies *armyFlag) (env.Game, error) {
	if armies == nil {
		armies = new(armyFlag)
	}
	if n := len(armies.names); n != 0 && n != 2 {
		return env.Game{}, wrongf("--army takes two armies, A,B, one for each seat, not %d", n)
	}
	game, err := a.catalogue().Open(name, armies.names)
	if err != nil {
		return env.Game{}, wrongIfUnknown(err)
	}
	for _, warning := range game.Scenario.Info().Warnings {
		a.log.Warn().Str("game", name).Msg(warning)
	}
	return game, nil
}

// wrongIfUnknown makes a name that the catalogue lacks a wrong call.
func wrongIfUnknown(err error) error {
	if _, unknown := errors.AsType[*games.NameError](err); unknown {
		return wrongCall{err}
	}
	return err
}
