package cmd

import (
	"errors"
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"github.com/sandtable/sandtable/agents/bot"
	"github.com/sandtable/sandtable/league/store"
)

func (a *app) submitCommand() *cobra.Command {
	c := &cobra.Command{
		Use:   "submit URL FOLDER",
		Short: "Upload a bot to a contest, and print the result of its check",
		Long: "Upload a bot to a contest, and print the result of its check. FOLDER, which may be a zip file, has a\n" +
			"bot.yaml. If the bot fails, your last good version plays on.",
		Example: "  sandtable submit https://ladder.example.org mybot --token-file my.token",
		Args:    cobra.ExactArgs(2),
	}
	reach := a.addAuthor(c)
	c.RunE = func(c *cobra.Command, args []string) error {
		client, err := reach(args[0])
		if err != nil {
			return err
		}
		folder := strings.TrimPrefix(args[1], "bot:")
		archive, err := bot.Pack(folder)
		if err != nil {
			return fmt.Errorf("%s is no bot to submit: %w", folder, err)
		}
		submission, err := client.Submit(c.Context(), archive)
		if err != nil {
			return err
		}
		text := printableLines(submission.Report)
		if submission.Status != store.Passed {
			return errors.Join(a.print(submission, text), errors.New("the bot failed its check, so any earlier version plays on"))
		}
		return a.print(submission, text+printableLines(
			fmt.Sprintf("Version %.12s is on the ladder as %s.", submission.Hash, submission.Author)))
	}
	return c
}
