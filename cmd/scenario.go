package cmd

import (
	"github.com/spf13/cobra"

	"github.com/sandtable/sandtable/env/games"
)

func (a *app) scenarioCommand() *cobra.Command {
	c := &cobra.Command{
		Use:   "scenario GAME",
		Short: "Write a scenario out as one self-contained YAML file, to edit or study",
		Example: `  sandtable scenario evolution > my-battle.yaml
  sandtable scenario evolution --seed 7 --out one-table.yaml`,
		Args: cobra.ExactArgs(1),
	}
	out, armies, seed := addSheetOut(c), addArmy(c), addSeed(c)
	c.Flag("seed").Usage = "any text; draws the terrain and armies, as for the first game of a match (default: leave them open)"
	c.RunE = func(_ *cobra.Command, args []string) error {
		game, err := a.openGame(args[0], armies)
		if err != nil {
			return err
		}
		if seed.given {
			game.Scenario = game.Scenario.Draw(seed.seed().PairedDeal(0).Setup.Rand())
		}
		sheet, err := games.ScenarioSheet(game.Rules, game.Scenario)
		if err != nil {
			return err
		}
		return a.writeSheet(sheet, *out)
	}
	return c
}

func addSheetOut(c *cobra.Command) *string {
	return c.Flags().String("out", "", "the `FILE` to write (default: standard output)")
}

// writeSheet prints a sheet, or writes it to a file.
func (a *app) writeSheet(sheet games.Sheet, path string) error {
	text, err := sheet.YAML()
	if err != nil {
		return err
	}
	if path == "" {
		return a.print(sheet.JSON, string(text))
	}
	file, err := a.claim(path)
	if err != nil {
		return err
	}
	if err := file.write(text); err != nil {
		return err
	}
	return a.print(map[string]string{"file": path}, "Wrote "+path+"\n")
}
