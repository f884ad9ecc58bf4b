package cmd

import (
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"
)

func (a *app) logsCommand() *cobra.Command {
	c := &cobra.Command{
		Use:     "logs URL",
		Short:   "Print the state of your bot in a contest, and its logs",
		Example: "  sandtable logs https://ladder.example.org --token-file my.token",
		Args:    cobra.ExactArgs(1),
	}
	reach := a.addAuthor(c)
	c.RunE = func(c *cobra.Command, args []string) error {
		client, err := reach(args[0])
		if err != nil {
			return err
		}
		account, err := client.Account(c.Context())
		if err != nil {
			return err
		}
		logs, err := client.Logs(c.Context())
		if err != nil {
			return err
		}
		var text strings.Builder
		for _, log := range slices.Backward(logs) {
			fmt.Fprintf(&text, "== Game %d\n%s\n", log.Game, strings.TrimSpace(log.Text))
		}
		for _, s := range slices.Backward(account.Submissions) {
			status := s.Status
			if s.Playing {
				status = "on the ladder"
			}
			fmt.Fprintf(&text, "== Version %.12s: %s\n", s.Hash, status)
			if s == account.Submissions[0] && s.Report != "" {
				fmt.Fprintln(&text, strings.TrimSpace(s.Report))
			}
		}
		return a.print(map[string]any{"account": account, "logs": logs}, printableLines(text.String()))
	}
	return c
}
