package cmd

import (
	"github.com/spf13/cobra"

	"github.com/sandtable/sandtable/env/games"
)

func (a *app) armyCommand() *cobra.Command {
	c := &cobra.Command{
		Use:   "army GAME NAME",
		Short: "Write an army out as a YAML file, to edit or study",
		Long:  "Write an army out as a YAML file, to edit or study. 'sandtable games' lists the names.",
		Args:  cobra.ExactArgs(2),
	}
	out := addSheetOut(c)
	c.RunE = func(_ *cobra.Command, args []string) error {
		game, err := a.openGame(args[0], nil)
		if err != nil {
			return err
		}
		sheet, err := games.ArmySheet(game.Rules, args[1])
		if err != nil {
			return wrongIfUnknown(err)
		}
		return a.writeSheet(sheet, *out)
	}
	return c
}
