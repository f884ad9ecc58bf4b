package cmd

import (
	"errors"
	"io/fs"
	"os"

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
	return c.Flags().String("out", "", "a new `FILE` to write (default: standard output)")
}

// writeSheet prints a sheet, or writes it to a file. It replaces no file, which
// may hold someone's edits.
func (a *app) writeSheet(sheet games.Sheet, path string) error {
	text, err := sheet.YAML()
	if err != nil {
		return err
	}
	if path == "" {
		return a.print(sheet.JSON, string(text))
	}
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if errors.Is(err, fs.ErrExist) {
		return errors.New(path + " exists already: remove it, or choose another name")
	} else if err != nil {
		return err
	}
	_, err = file.Write(text)
	if err = errors.Join(err, file.Close()); err != nil {
		return errors.Join(err, os.Remove(path))
	}
	return a.print(map[string]string{"file": path}, "Wrote "+path+"\n")
}
