package cmd

import (
	"io"
	"time"

	"github.com/cli/browser"
	"github.com/spf13/cobra"

	"github.com/sandtable/sandtable/agents"
	"github.com/sandtable/sandtable/cmd/internal/web"
)

func (a *app) playCommand() *cobra.Command {
	c := &cobra.Command{
		Use:   "play [GAME]",
		Short: "Play against the AI in the browser",
		Long: `Open the page on a new battle against the AI. GAME defaults to the first that
"sandtable games" lists. The page's menu leads to other games, saved ones and records.`,
		Example: "  sandtable play\n  sandtable play acw --seat 1 --vs scripted\n" +
			"  sandtable play my-scenario.yaml --tabletop --time 10s",
		Args: cobra.MaximumNArgs(1),
	}
	s, armies := addSite(c), addArmy(c)
	versus := c.Flags().String("vs", "",
		"the opponent, an `agent` that keeps to its own budget (default: a level that follows your results)")
	seat := c.Flags().Int("seat", 0, "the player's seat, 0 or 1")
	thinking := c.Flags().Duration("time", web.DefaultThinking, "play the strongest opponent, with this long for a whole turn")
	tabletop := c.Flags().Bool("tabletop", false,
		"play on a real table: the AI gives orders to measure out, and the dice can be typed in")
	quiet := c.Flags().Bool("no-browser", false, "print the page's address without opening it")
	c.RunE = func(c *cobra.Command, args []string) error {
		if *seat != 0 && *seat != 1 {
			return wrongf("--seat must be 0 or 1")
		}
		if *thinking < time.Millisecond || *thinking > web.MaxThinking {
			return wrongf("--time must be from 1ms to %v", web.MaxThinking)
		}
		game, err := a.openGame(a.gameOrFirst(args), armies)
		if err != nil {
			return err
		}
		if *versus != "" {
			if _, err := agents.New(*versus, game.Rules, agents.Options{}); err != nil {
				return err
			}
			s.agents = []string{*versus}
		}
		seating := web.Seating{Seconds: thinking.Seconds(), Tabletop: *tabletop}
		seating.Seats[*seat] = web.Person
		if *versus == "" && c.Flags().Changed("time") {
			seating.Seats[1-*seat] = web.Strongest
		}
		s.browse = !*quiet
		return a.host(c.Context(), s, func(server *web.Server) (string, error) {
			if a.gameOrFirst(args) == game.Rules.Name {
				game = web.ForPeople(server.Catalogue, game)
			}
			id, err := server.Start(game, seating)
			return "#/game/" + id, err
		})
	}
	stopPromptly(c)
	return c
}

func (a *app) browse(url string) {
	browser.Stdout, browser.Stderr = io.Discard, io.Discard
	if err := browser.OpenURL(url); err != nil {
		a.log.Warn().Err(err).Msg("no browser opened: open the address by hand")
	}
}
