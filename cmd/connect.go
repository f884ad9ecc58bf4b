package cmd

import (
	"context"
	"fmt"
	"os"

	"github.com/spf13/cobra"

	"github.com/sandtable/sandtable/agents"
	"github.com/sandtable/sandtable/agents/bot"
	"github.com/sandtable/sandtable/cmd/internal/host"
)

func (a *app) connectCommand() *cobra.Command {
	c := &cobra.Command{
		Use:   "connect URL SPEC",
		Short: "Play in a contest from this machine",
		Long: "Play in a contest from this machine, until it is stopped. SPEC is any agent. It plays in the place of\n" +
			"any bot that you have uploaded, and connects again whenever the connection drops.",
		Example: `  sandtable connect https://ladder.example.org "exec:python3 bot.py" --token-file my.token` + "\n" +
			"  sandtable connect https://ladder.example.org neural:model=mine.safetensors --token-file my.token",
		Args: cobra.ExactArgs(2),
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
		identity, relay, err := a.relay(args[1], account.Game)
		if err != nil {
			return err
		}
		if err := client.Connect(c.Context(), identity, relay); err != nil {
			return err
		}
		return a.print(map[string]string{"author": account.Name}, "")
	}
	return c
}

// relay returns what plays a spec for a contest, and that spec's identity.
func (a *app) relay(spec, game string) (identity string, relay host.Relay, err error) {
	rules, err := a.catalogue().Rules(game)
	if err != nil {
		return "", nil, err
	}
	player, err := agents.New(spec, rules, agents.Options{})
	if err != nil {
		return "", nil, err
	}
	if !player.Clocked {
		return player.Identity, host.RelayAgent(player, rules), nil
	}
	program, _, err := agents.FindBot(spec, agents.Options{})
	return player.Identity, func(ctx context.Context, dial func() (bot.Wire, error)) error {
		return program.Relay(ctx, dial, func(log string) { fmt.Fprint(os.Stderr, printableLines(log)) })
	}, err
}
