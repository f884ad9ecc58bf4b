package cmd

import (
	"cmp"
	"fmt"
	"os"
	"strings"
	"text/tabwriter"

	"github.com/spf13/cobra"

	"github.com/sandtable/sandtable/agents"
	"github.com/sandtable/sandtable/league/store"
)

func (a *app) leagueAdd(file *database) *cobra.Command {
	c := &cobra.Command{
		Use:   "add NAME SPEC",
		Short: "Enter an agent, also while a run goes on",
		Long: "Enter an agent, also while a run goes on. Paths in SPEC start from the working directory,\n" +
			"which is remembered. Adding a retired entrant brings it back.",
		Example: "  sandtable league add yardstick scripted\n" +
			"  sandtable league add mine 'exec:python3 bot.py' --game pig",
		Args: cobra.ExactArgs(2),
	}
	game := c.Flags().String("game", "", "play only this `GAME` (default: every game)")
	c.RunE = func(_ *cobra.Command, args []string) (err error) {
		entry := store.Entry{Name: args[0], Spec: args[1]}
		if err := store.CheckName(entry.Name); err != nil {
			return wrongCall{err}
		}
		entry.Dir, err = os.Getwd()
		if err != nil {
			return err
		}
		entry.Game, err = a.checkSpec(entry.Spec, *game)
		if err != nil {
			return err
		}
		if err := file.create(func(db *store.Store) error { return db.Add(entry) }); err != nil {
			return err
		}
		return a.print(entry, fmt.Sprintf("%s plays %s.\n", entry.Name, cmp.Or(entry.Game, "every game")))
	}
	return c
}

// checkSpec checks that a spec can play a game, or some game if none is named. It returns the game's proper name.
func (a *app) checkSpec(spec, name string) (string, error) {
	if name != "" {
		game, err := a.openGame(name, nil)
		if err == nil {
			_, err = agents.New(spec, game.Rules, agents.Options{})
		}
		return game.Name, err
	}
	var first error
	for _, rules := range a.catalogue().All() {
		_, err := agents.New(spec, rules, agents.Options{})
		if err == nil {
			return "", nil
		}
		first = cmp.Or(first, err)
	}
	return "", first
}

func (a *app) leagueRetire(file *database) *cobra.Command {
	return &cobra.Command{
		Use:   "retire NAME",
		Short: "Stop an entrant from playing, and keep its games",
		Args:  cobra.ExactArgs(1),
		RunE: func(_ *cobra.Command, args []string) error {
			if err := file.use(func(db *store.Store) error { return db.Retire(args[0]) }); err != nil {
				return err
			}
			return a.print(map[string]any{"name": args[0], "retired": true},
				args[0]+" is retired. Its games still count.\n")
		},
	}
}

func (a *app) leagueList(file *database) *cobra.Command {
	c := &cobra.Command{Use: "list", Short: "List the entrants, or the pools", Args: cobra.NoArgs}
	pools := c.Flags().Bool("pools", false, "list the pools instead")
	c.RunE = func(*cobra.Command, []string) error {
		if *pools {
			return file.use(a.listPools)
		}
		return file.use(a.listEntries)
	}
	return c
}

func (a *app) listEntries(db *store.Store) error {
	entries, err := db.Entries()
	if err != nil {
		return err
	}
	rows := []string{"Entrant\tGame\tStatus\tSpec"}
	for _, e := range entries {
		status := "active"
		if e.Retired {
			status = "retired"
		}
		rows = append(rows, strings.Join([]string{e.Name, cmp.Or(e.Game, "any"), status, e.Spec}, "\t"))
	}
	return a.print(entries, aligned(rows))
}

func (a *app) listPools(db *store.Store) error {
	pools, err := db.Pools()
	if err != nil {
		return err
	}
	rows := []string{"Pool\tGames\tAbout"}
	for _, p := range pools {
		rows = append(rows, fmt.Sprintf("%s\t%d\t%s", p.Name, p.Games, p.About))
	}
	return a.print(pools, aligned(rows))
}

// aligned sets rows of tab-separated cells in columns.
func aligned(rows []string) string {
	var text strings.Builder
	w := tabwriter.NewWriter(&text, 0, 0, 2, ' ', 0)
	fmt.Fprintln(w, strings.Join(rows, "\n"))
	_ = w.Flush() // A strings.Builder never fails.
	return text.String()
}
