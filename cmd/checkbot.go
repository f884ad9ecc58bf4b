package cmd

import (
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"github.com/sandtable/sandtable/agents"
	"github.com/sandtable/sandtable/agents/bot"
	"github.com/sandtable/sandtable/env"
)

func (a *app) checkBotCommand() *cobra.Command {
	c := &cobra.Command{
		Use:   "check-bot [GAME] BOT",
		Short: "Play a bot, and say what it does wrong",
		Long: `Check a bot against the protocol, and play it against random. Each failure
comes with the exchange that showed it, and how to mend it. GAME is pig unless
given. BOT is one argument: a command, with or without "exec:" before it.`,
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
		command := strings.TrimPrefix(args[1], "exec:")
		program, err := agents.FindBot("exec:"+command, command, options.Dir)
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

func (a *app) printBotChecks(checks []bot.Finding, seed string) error {
	var text strings.Builder
	failed := 0
	for _, check := range checks {
		fmt.Fprintf(&text, "%-8s %s", check.Status, check.Name)
		if check.Detail != "" {
			fmt.Fprintf(&text, ": %s", check.Detail)
		}
		text.WriteByte('\n')
		if check.Status == "failed" {
			failed++
			text.WriteString(botEvidence(check.Forfeit, check.Mend))
		}
	}
	if err := a.print(map[string]any{"ok": failed == 0, "seed": seed, "checks": checks}, text.String()); err != nil {
		return err
	}
	if failed > 0 {
		return fmt.Errorf("the bot failed %d of %d checks; --seed %s repeats them", failed, len(checks), seed)
	}
	return nil
}

// botEvidence returns the lines that go under a bot's fault. The forfeit may be nil.
func botEvidence(forfeit *env.Forfeit, mend string) string {
	var text strings.Builder
	item := func(label, value string) {
		for line := range strings.Lines(strings.TrimSpace(value)) {
			fmt.Fprintf(&text, "%8s %-8s %s\n", "", label, printable(strings.TrimRight(line, "\r\n")))
			label = ""
		}
	}
	if forfeit != nil {
		item("request", forfeit.Request)
		item("reply", forfeit.Reply)
		item("stderr", forfeit.Stderr)
	}
	item("mend", mend)
	return text.String()
}
