package cmd

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"github.com/sandtable/sandtable/agents"
	"github.com/sandtable/sandtable/agents/bot"
)

func (a *app) checkBotCommand() *cobra.Command {
	c := &cobra.Command{
		Use:   "check-bot [GAME] BOT",
		Short: "Play a bot, and say what it does wrong",
		Long: `Check a bot against the protocol, and play it against random. Each failure
comes with the exchange that showed it, and how to mend it. GAME is pig unless
given. BOT is one argument: a command, with or without "exec:" before it; or a
folder or zip file to submit, with or without "bot:".`,
		Example: `  sandtable check-bot "exec:python3 bot.py"
  sandtable check-bot evolution ./bot --games 20 --clock 2s+20ms`,
		Args: cobra.RangeArgs(1, 2),
	}
	games := c.Flags().Int("games", 4, "games to play in one process")
	seed, armies, options := addSeed(c), addArmy(c), addClock(c)
	c.RunE = func(c *cobra.Command, args []string) error {
		if *games < 2 {
			return wrongf("--games must be at least 2, to try both seats")
		}
		if len(args) == 1 {
			args = []string{"pig", args[0]}
		}
		game, err := a.openGame(args[0], armies)
		if err != nil {
			return err
		}
		program, _, err := agents.FindBot(botSpec(args[1]), *options)
		if err != nil {
			return err
		}
		checks, err := bot.Check(c.Context(), program, game, *games, seed.seed(), options.Clock)
		if err != nil {
			return err
		}
		return a.printBotChecks(checks, seed.text)
	}
	return c
}

// botSpec completes the name of a bot to a spec.
func botSpec(name string) string {
	info, err := os.Stat(name)
	switch {
	case agents.IsSubmitted(name) || strings.HasPrefix(name, "exec:"):
		return name
	case err == nil && (info.IsDir() || strings.EqualFold(filepath.Ext(name), ".zip")):
		return "bot:" + name
	}
	return "exec:" + name
}

func (a *app) printBotChecks(checks []bot.Finding, seed string) error {
	failed := bot.Failures(checks)
	if err := a.print(map[string]any{"ok": failed == 0, "seed": seed, "checks": checks}, bot.Report(checks)); err != nil {
		return err
	}
	if failed > 0 {
		return fmt.Errorf("the bot failed %d of %d checks; --seed %s repeats them", failed, len(checks), seed)
	}
	return nil
}
