package cmd

import (
	"time"

	"github.com/spf13/cobra"

	"github.com/sandtable/sandtable/cmd/internal/bench"
)

func (a *app) benchCommand() *cobra.Command {
	c := &cobra.Command{
		Use:   "bench GAME",
		Short: "Measure the speed of steps, observations, search, inference and learning",
		Args:  cobra.ExactArgs(1),
	}
	each := c.Flags().Duration("time", time.Second, "CPU time to spend on each figure; learning takes eight times that")
	seed, armies := addSeed(c), addArmy(c)
	c.RunE = func(c *cobra.Command, args []string) error {
		if *each <= 0 {
			return wrongf("--time must be above zero")
		}
		game, err := a.openGame(args[0], armies)
		if err != nil {
			return err
		}
		bar := a.newProgress("measuring")
		report, err := bench.Run(c.Context(), game, seed.seed(), *each, bar.set)
		bar.finish()
		if err != nil {
			return err
		}
		return a.print(report, report.String())
	}
	return c
}
