package cmd

import (
	"cmp"
	"fmt"
	"os"
	"slices"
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
		if err := file.create(func(db *store.Store) error { return addEntry(db, entry) }); err != nil {
			return err
		}
		return a.print(entry, fmt.Sprintf("%s plays %s.\n", entry.Name, cmp.Or(entry.Game, "every game")))
	}
	return c
}

// addEntry also copies a submitted bot, unless the league has a good version of it. A run checks any later one.
func addEntry(db *store.Store, entry store.Entry) error {
	if err := db.Add(entry); err != nil || !agents.IsSubmitted(entry.Spec) {
		return err
	}
	if hash, err := db.Copy(entry); err != nil || hash != "" {
		return err
	}
	_, archive, err := agents.FindBot(entry.Spec, agents.Options{Dir: entry.Dir})
	if err != nil {
		return err
	}
	return db.KeepCopy(entry, archive)
}

func (a *app) leagueBot(file *database) *cobra.Command {
	c := &cobra.Command{
		Use:     "bot ENTRANT [GAME] --out FILE.zip",
		Short:   "Write any version of a submitted bot as a zip, to read or to play again",
		Example: "  sandtable league bot alice@2 --out alice2.zip",
		Args:    cobra.RangeArgs(1, 2),
	}
	path, season := c.Flags().String("out", "", "write this zip `file`"), addSeason(c)
	c.RunE = func(_ *cobra.Command, args []string) error {
		if *path == "" || sameFile(*path, file.path) {
			return wrongf("league bot needs --out, with the name of a zip file")
		}
		out, err := a.claim(*path)
		if err != nil {
			return err
		}
		return a.usePool(file, args[1:], *season, func(pool *store.Pool) error {
			archive, err := pool.Bot(args[0])
			if err == nil {
				err = out.write(archive.Zip)
			}
			if err != nil {
				return err
			}
			return a.print(map[string]string{"file": *path, "hash": archive.Hash},
				fmt.Sprintf("Version %.12s is in %s.\n", archive.Hash, *path))
		})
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
	struck, err := db.Struck()
	if err != nil {
		return err
	}
	rows := []string{"Entrant\tGame\tStatus\tSpec"}
	for _, e := range entries {
		status := "active"
		if e.Retired {
			status = "retired"
		}
		if slices.Contains(struck, e.Name) {
			status = "struck"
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
