package cmd

import (
	"errors"

	"github.com/spf13/cobra"

	"github.com/sandtable/sandtable/agents"
	"github.com/sandtable/sandtable/league"
)

func (a *app) balanceCommand() *cobra.Command {
	c := &cobra.Command{
		Use:   "balance GAME",
		Short: "Say whether a scenario is fair, and what each unit is worth",
		Long: "Have an agent play itself, and give the score of each seat and army with its 95% interval,\n" +
			"a verdict, and what each unit cost, dealt and took, in points.",
		Example: "  sandtable balance evolution\n" +
			"  sandtable balance my-scenario.yaml --agent neural:sims=16 --games 400",
		Args: cobra.ExactArgs(1),
	}
	var balance league.Balance
	c.Flags().IntVar(&balance.Games, "games", 1000, "games to play")
	spec := c.Flags().String("agent", "scripted", "the agent that plays both sides")
	seed, workers, armies, options := addSeed(c), addWorkers(c), addArmy(c), addClock(c)
	c.RunE = func(c *cobra.Command, args []string) (err error) {
		balance.Seed, balance.Workers = seed.seed(), workers.n
		if err := balance.Check(); err != nil {
			return wrongCall{err}
		}
		balance.Game, err = a.openGame(args[0], armies)
		if err != nil {
			return err
		}
		balance.Player, err = agents.New(*spec, balance.Game.Rules, *options)
		if err != nil {
			return err
		}
		bar := a.newProgress("balance")
		balance.Progress = bar.games(balance.Games)
		summary, err := balance.Play(c.Context())
		bar.finish()
		if summary.Games == 0 {
			return err
		}
		return errors.Join(err, a.print(summary, summary.String()))
	}
	stopPromptly(c)
	return c
}
