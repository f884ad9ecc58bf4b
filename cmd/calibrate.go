package cmd

import (
	"errors"

	"github.com/spf13/cobra"

	"github.com/sandtable/sandtable/agents"
	"github.com/sandtable/sandtable/agents/coach"
)

func (a *app) calibrateCommand() *cobra.Command {
	c := &cobra.Command{
		Use:   "calibrate GAME",
		Short: "Say how well an agent's chances of winning come true",
		Long: "Have an agent play itself, sort its decisions into ten bins of equal count by the chance\n" +
			"that it gave itself, and hold each bin's chance against its results.",
		Example: "  sandtable calibrate evolution\n" +
			"  sandtable calibrate my-scenario.yaml --agent level4 --games 200",
		Args: cobra.ExactArgs(1),
	}
	var calibrate coach.Calibrate
	c.Flags().IntVar(&calibrate.Games, "games", 1000, "games to play")
	spec := c.Flags().String("agent", "level3", "the agent that plays both sides")
	seed, workers, armies := addSeed(c), addWorkers(c), addArmy(c)
	c.RunE = func(c *cobra.Command, args []string) (err error) {
		calibrate.Seed, calibrate.Workers = seed.seed(), workers.n
		calibrate.Game, err = a.openGame(args[0], armies)
		if err != nil {
			return err
		}
		calibrate.Player, err = agents.New(*spec, calibrate.Game.Rules, agents.Options{})
		if err != nil {
			return err
		}
		if err := calibrate.Check(); err != nil {
			return wrongCall{err}
		}
		bar := a.newProgress("calibration")
		calibrate.Progress = bar.games(calibrate.Games)
		calibration, err := calibrate.Play(c.Context())
		bar.finish()
		if calibration.Games == 0 {
			return err
		}
		return errors.Join(err, a.print(calibration, calibration.String()))
	}
	stopPromptly(c)
	return c
}
