package cmd

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"github.com/sandtable/sandtable/agents/bot"
	"github.com/sandtable/sandtable/league/store"
)

func (a *app) leagueCommand() *cobra.Command {
	c := &cobra.Command{
		Use:   "league",
		Short: "Keep a ladder of agents and bots in a database",
		Example: "  sandtable league add yardstick scripted --db ladder.db\n" +
			"  sandtable league add mine 'exec:python3 bot.py' --db ladder.db\n" +
			"  sandtable league run pig --db ladder.db --games 1000\n" +
			"  sandtable league table --db ladder.db",
		Args: cobra.NoArgs,
		RunE: func(c *cobra.Command, _ []string) error {
			var names []string
			for _, sub := range c.Commands() {
				names = append(names, sub.Name())
			}
			return wrongf("league needs one of these commands: %s", strings.Join(names, ", "))
		},
	}
	file := new(database)
	c.PersistentFlags().StringVar(&file.path, "db", "league.db", "the league's database `file`")
	c.AddCommand(a.leagueAdd(file), a.leagueRetire(file), a.leagueList(file), a.leagueRun(file),
		a.leagueTable(file), a.leagueGame(file), a.leagueImport(file), a.leagueExport(file), a.leagueBackup(file),
		a.leagueHost(file), a.leagueInvite(file), a.leagueRevoke(file), a.leagueStrike(file), a.leagueReinstate(file),
		a.leagueBot(file))
	stopPromptly(c.Commands()...)
	return c
}

// database is --db.
type database struct{ path string }

// create does some work on the league, which it creates if there is none.
func (d *database) create(work func(*store.Store) error) error {
	if d.path == "" {
		return wrongf("--db needs the name of a file")
	}
	bot.Hide(filepath.Dir(d.path))
	db, err := store.Open(d.path)
	if err != nil {
		return err
	}
	return errors.Join(work(db), db.Close())
}

// use does some work on a league that exists, so that a mistyped name leaves no file behind.
func (d *database) use(work func(*store.Store) error) error {
	if _, err := os.Stat(d.path); d.path != "" && errors.Is(err, fs.ErrNotExist) {
		return fmt.Errorf("there is no league at %s: name one with --db, "+
			"or start one with 'league add' or 'league import'", d.path)
	}
	return d.create(work)
}

func addSeason(c *cobra.Command) *string {
	return c.Flags().String("season", "", "the `name` of a season, which is a pool of its own")
}

// usePool does some work on the pool that an optional argument names, as it is listed or as a GAME.
func (a *app) usePool(file *database, args []string, season string, work func(*store.Pool) error) error {
	return file.use(func(db *store.Store) error {
		pool, err := db.FindSeason(strings.Join(args, ""), season)
		if err != nil && len(args) > 0 {
			if game, unknown := a.catalogue().Open(args[0], nil); unknown == nil {
				pool, err = db.FindSeason(game.Name, season)
			}
		}
		if err != nil {
			return err
		}
		return work(pool)
	})
}
