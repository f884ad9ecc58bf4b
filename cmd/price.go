package cmd

import (
	"errors"

	"github.com/spf13/cobra"

	"github.com/sandtable/sandtable/league/advice"
)

func (a *app) priceCommand() *cobra.Command {
	c := &cobra.Command{
		Use:   "price GAME --army FILE",
		Short: "Say what each card of an army should cost",
		Long: "Play random lists of an army's cards against the scenario's armies, and give each card's fair price\n" +
			"with its 95% interval: the price at which it can be traded for others without changing the score.",
		Example: "  sandtable price evolution --army regulars\n" +
			"  sandtable price evolution --army my-army.yaml --card humvee",
		Args: cobra.ExactArgs(1),
	}
	var price advice.Price
	flags, list := addQuestion(c, advice.PriceGames, "level3"), addList(c)
	c.Flags().StringArrayVar(&price.Cards, "card", nil, "price only the card of this `name`; may be repeated")
	c.RunE = func(c *cobra.Command, args []string) (err error) {
		price.Setting, err = a.openQuestion(flags, args[0], nil, advice.CheckGames)
		if err != nil {
			return err
		}
		price.Army, price.Opposition, err = list.open(price.Game.Rules)
		if err != nil {
			return err
		}
		var answer *advice.Prices
		err = a.ask(c, flags, &price.Setting, func(show func(advice.Status)) (err error) {
			price.Progress = func(p *advice.Prices) { show(p.Status) }
			answer, err = price.Ask(c.Context())
			return err
		})
		if answer == nil {
			return err
		}
		return errors.Join(err, a.print(answer, answer.String()))
	}
	return c
}
