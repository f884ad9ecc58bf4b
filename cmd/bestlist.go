package cmd

import (
	"errors"

	"github.com/spf13/cobra"

	"github.com/sandtable/sandtable/league/advice"
)

func (a *app) bestListCommand() *cobra.Command {
	c := &cobra.Command{
		Use:   "best-list GAME --army FILE",
		Short: "Find the strongest legal list of an army's cards",
		Long: "Search the lists that some points buy of an army's cards, within its limits and the scenario's.\n" +
			"Confirm the winner on fresh games, and say what beats it.",
		Example: "  sandtable best-list evolution --army regulars --points 700 --out best.yaml\n" +
			"  sandtable best-list my-battle.yaml --army my-army.yaml --against rival.yaml --whole-units",
		Args: cobra.ExactArgs(1),
	}
	var best advice.BestList
	flags, list := addQuestion(c, advice.BestListGames, "level3"), addList(c)
	c.Flags().IntVar(&best.Points, "points", 0, "the points to spend (default: the army's cap, or else its points)")
	c.Flags().BoolVar(&best.WholeUnits, "whole-units", false, "take only units as the army file writes them")
	path := c.Flags().String("out", "", "the army `FILE` to write")
	c.RunE = func(c *cobra.Command, args []string) (err error) {
		if c.Flags().Changed("points") && best.Points < 1 {
			return wrongf("%d points buy nothing: --points must be 1 or more", best.Points)
		}
		best.Setting, err = a.openQuestion(flags, args[0], nil, advice.CheckGames)
		if err != nil {
			return err
		}
		best.Army, best.Opposition, err = list.open(best.Game.Rules)
		if err != nil {
			return err
		}
		out, err := a.claimIfNamed(*path)
		if err != nil {
			return err
		}
		var answer *advice.Best
		err = a.ask(c, flags, &best.Setting, func(show func(advice.Status)) (err error) {
			best.Progress = func(b *advice.Best) { show(b.Status) }
			answer, err = best.Ask(c.Context())
			return err
		})
		if answer == nil {
			return err
		}
		if out != nil && answer.List != nil {
			err = errors.Join(err, out.writeSheet(best.Game.Rules, answer.File))
		}
		return errors.Join(err, a.print(answer, answer.String()))
	}
	return c
}
