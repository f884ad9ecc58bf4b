package cmd

import (
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"github.com/sandtable/sandtable/env/games"
)

func (a *app) gamesCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "games",
		Short: "List the games, with their built-in scenarios and armies",
		Args:  cobra.NoArgs,
		RunE: func(*cobra.Command, []string) error {
			type listing struct {
				Name      string   `json:"name"`
				Summary   string   `json:"summary"`
				Scenarios []string `json:"scenarios"`
				Armies    []string `json:"armies"`
			}
			var listings []listing
			var text strings.Builder
			for _, rules := range a.catalogue().All() {
				l := listing{rules.Name, rules.Summary, games.Scenarios(rules), games.Armies(rules)}
				listings = append(listings, l)
				fmt.Fprintf(&text, "%s\n  %s\n  scenarios: %s\n", l.Name, l.Summary, strings.Join(l.Scenarios, ", "))
				if len(l.Armies) > 0 {
					fmt.Fprintf(&text, "  armies: %s\n", strings.Join(l.Armies, ", "))
				}
			}
			return a.print(listings, text.String())
		},
	}
}
