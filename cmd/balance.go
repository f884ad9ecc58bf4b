package cmd

import (
	"errors"

	"github.com/spf13/cobra"

	"github.com/sandtable/sandtable/league"
	"github.com/sandtable/sandtable/league/advice"
)

func (a *app) balanceCommand() *cobra.Command {
	c := &cobra.Command{
		Use:   "balance GAME",
		Short: "Say whether a scenario is fair, why not, and what would make it so",
		Long: "Have an agent play itself, and give the score of each seat, of going first and of each army with its\n" +
			"95% interval, a verdict, and what each unit cost, dealt and took, in points. If the scenario is unfair,\n" +
			"play three or four times as many games again, to find the likeliest cause and a fair change of points.",
		Example: "  sandtable balance evolution\n" +
			"  sandtable balance my-scenario.yaml --agent level3 --out fair.yaml",
		Args: cobra.ExactArgs(1),
	}
	var balance advice.Balance
	flags, armies := addQuestion(c, advice.BalanceGames, "scripted"), addArmy(c)
	c.Flags().BoolVar(&balance.VerdictOnly, "verdict-only", false, "play no further games to find a cause or a change")
	path := c.Flags().String("out", "", "the scenario `FILE` to write with the change of points, if one is found")
	c.MarkFlagsMutuallyExclusive("verdict-only", "out")
	c.RunE = func(c *cobra.Command, args []string) (err error) {
		check := func(games int) error { return league.Balance{Games: games}.Check() }
		balance.Setting, err = a.openQuestion(flags, args[0], armies, check)
		if err != nil {
			return err
		}
		out, err := a.claimIfNamed(*path)
		if err != nil {
			return err
		}
		var answer *advice.Fairness
		err = a.ask(c, flags, &balance.Setting, func(show func(advice.Status)) (err error) {
			balance.Progress = func(f *advice.Fairness) { show(f.Status) }
			answer, err = balance.Ask(c.Context())
			return err
		})
		if answer == nil {
			return err
		}
		switch {
		case out == nil:
		case answer.Fix.Passed():
			err = errors.Join(err, out.writeSheet(balance.Game.Rules, answer.Fix.Scenario))
		default:
			a.log.Warn().Str("file", *path).Msg("there is no change to write")
		}
		return errors.Join(err, a.print(answer, answer.String()))
	}
	stopPromptly(c)
	return c
}
