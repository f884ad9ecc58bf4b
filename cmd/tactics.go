package cmd

import (
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"github.com/sandtable/sandtable/agents"
	"github.com/sandtable/sandtable/cmd/internal/position"
)

type tacticsReport struct {
	Right     int            `json:"right"`
	Positions int            `json:"positions"`
	Answers   []tacticAnswer `json:"answers"`
}

type tacticAnswer struct {
	Name   string `json:"name"`
	About  string `json:"about"`
	Action string `json:"action"`
	Right  bool   `json:"right"`
}

func (a *app) tacticsCommand() *cobra.Command {
	c := &cobra.Command{
		Use:     "tactics GAME",
		Short:   "Test an agent on small positions that have one clearly right answer",
		Example: "  sandtable tactics evolution --agent level5",
		Args:    cobra.ExactArgs(1),
	}
	spec, seed := c.Flags().String("agent", "neural", "the agent to test"), addSeed(c)
	c.RunE = func(c *cobra.Command, args []string) error {
		game, err := a.openGame(args[0], new(armyFlag))
		if err != nil {
			return err
		}
		tactics, err := position.Tactics(game.Rules)
		if err != nil {
			return err
		}
		if len(tactics) == 0 {
			return fmt.Errorf("%s ships no tactical positions", game.Rules.Name)
		}
		player, err := agents.New(*spec, game.Rules, agents.Options{})
		if err != nil {
			return err
		}
		agent, report := player.New(), tacticsReport{Positions: len(tactics)}
		defer agent.Close()
		for _, tactic := range tactics {
			action, err := tactic.Ask(c.Context(), agent, seed.seed().Derive(tactic.Name, 0))
			if err != nil {
				return fmt.Errorf("%s: %w", tactic.Name, err)
			}
			if tactic.IsRight(action) {
				report.Right++
			}
			report.Answers = append(report.Answers, tacticAnswer{tactic.Name, tactic.About, action, tactic.IsRight(action)})
		}
		return a.print(report, report.String())
	}
	return c
}

func (r tacticsReport) String() string {
	var text strings.Builder
	for _, answer := range r.Answers {
		if answer.Right {
			fmt.Fprintf(&text, "right  %s: %s\n", answer.Name, answer.Action)
		} else {
			fmt.Fprintf(&text, "WRONG  %s: %s\n       %s\n", answer.Name, answer.Action, answer.About)
		}
	}
	fmt.Fprintf(&text, "\n%d of %d right\n", r.Right, r.Positions)
	return text.String()
}
