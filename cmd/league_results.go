package cmd

import (
	"bytes"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"github.com/sandtable/sandtable/league"
)

func addAnchor(c *cobra.Command) *string {
	return c.Flags().String("anchor", "", "put this `entrant`, or the mean, at zero (default: the first scripted one, or else the mean)")
}

func (a *app) leagueTable(db *database) *cobra.Command {
	c := &cobra.Command{
		Use:   "table [GAME]",
		Short: "Print a pool's standings, cross-table and scores by seat and army",
		Long: "Print a pool's standings, cross-table and scores by seat and army. GAME names the pool, as\n" +
			"'league list --pools' does, and may be left out where there is one.",
		Args: cobra.MaximumNArgs(1),
	}
	anchor := addAnchor(c)
	c.RunE = func(_ *cobra.Command, args []string) error {
		return a.usePool(db, args, func(pool *league.Pool) error {
			table, err := pool.Table(*anchor)
			if err != nil {
				return err
			}
			return a.print(table, table.String()+table.Details())
		})
	}
	return c
}

func (a *app) leagueGame(db *database) *cobra.Command {
	return &cobra.Command{
		Use:   "game ID",
		Short: "Print a stored game's record",
		Long: "Print a stored game's record. Games are numbered from 1; 'league export --format json' lists them,\n" +
			"and 'league table' gives each entrant's last forfeit.",
		Example: "  sandtable league game 17 | sandtable replay -",
		Args:    cobra.ExactArgs(1),
		RunE: func(_ *cobra.Command, args []string) error {
			id, err := strconv.ParseInt(args[0], 10, 64)
			if err != nil {
				return wrongf("a game's ID is a whole number, not %q", args[0])
			}
			return db.use(func(store *league.Store) error {
				record, err := store.Record(id)
				if err != nil {
					return err
				}
				a.json = true // A record has no other form.
				return a.print(record, "")
			})
		},
	}
}

func (a *app) leagueImport(db *database) *cobra.Command {
	c := &cobra.Command{
		Use:   "import FILE",
		Short: "Add results from a CSV or PGN file",
		Long: "Add results from a PGN file, or from a CSV file with the columns white, black and result.\n" +
			"Either all of the file is imported, or none of it.",
		Args: cobra.ExactArgs(1),
	}
	pool := c.Flags().String("pool", "", "the pool's `name` (default: the file's, without its extension)")
	c.RunE = func(c *cobra.Command, args []string) error {
		if !c.Flags().Changed("pool") {
			*pool = strings.TrimSuffix(filepath.Base(args[0]), filepath.Ext(args[0]))
		}
		results, err := readResults(args[0])
		if err != nil {
			return err
		}
		if err := league.CheckName(*pool); err != nil {
			return wrongf("--pool: %w", err)
		}
		for _, warning := range results.Warnings() {
			a.log.Warn().Str("file", args[0]).Msg(warning)
		}
		games, text := results.Games(), fmt.Sprintf("Imported into %s. Games: %d.\n", *pool, results.Games())
		err = db.create(func(store *league.Store) error { return store.Import(*pool, results) })
		if errors.Is(err, league.ErrImported) {
			games, text = 0, fmt.Sprintf("These games are in %s already, so nothing is imported.\n", *pool)
		} else if err != nil {
			return err
		}
		return a.print(map[string]any{"pool": *pool, "games": games, "unfinished": results.Unfinished()}, text)
	}
	return c
}

func readResults(path string) (*league.Results, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	results, err := league.ReadResults(file)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return results, nil
}

func (a *app) leagueExport(db *database) *cobra.Command {
	c := &cobra.Command{
		Use:   "export [GAME]",
		Short: "Write a pool's results, or a page of its standings",
		Example: "  sandtable league export --format pgn > games.pgn\n" +
			"  sandtable league export pig --out standings.html",
		Args: cobra.MaximumNArgs(1),
	}
	name := c.Flags().String("format", "", "csv, pgn, json or html (default: by the extension of --out, or else csv)")
	out := c.Flags().String("out", "", "write this `file`, or refresh an earlier export there, instead of printing")
	anchor := addAnchor(c)
	c.RunE = func(_ *cobra.Command, args []string) error {
		format, err := a.exportFormat(*name, *out)
		if err != nil {
			return wrongCall{err}
		}
		if sameFile(*out, db.path) {
			return wrongf("--out would overwrite the league's database")
		}
		if *out == "" {
			return a.usePool(db, args, func(pool *league.Pool) error { return pool.Export(a.out, format, *anchor) })
		}
		file, err := a.claimExport(*out, format)
		if err != nil {
			return err
		}
		return a.usePool(db, args, func(pool *league.Pool) error {
			var text bytes.Buffer
			if err := pool.Export(&text, format, *anchor); err != nil {
				return err
			}
			if err := file.write(text.Bytes()); err != nil {
				return err
			}
			return a.print(map[string]string{"file": *out}, "")
		})
	}
	return c
}

func (a *app) exportFormat(name, out string) (league.Format, error) {
	format := league.Format(strings.ToLower(name))
	switch printsJSON := a.json && out == ""; {
	case printsJSON && name != "" && format != league.JSON:
		return "", fmt.Errorf("--json and --format %s cannot both be printed", name)
	case printsJSON:
		format = league.JSON
	case name == "" && filepath.Ext(out) != "":
		format = league.Format(strings.ToLower(filepath.Ext(out)[1:]))
	case name == "":
		format = league.CSV
	}
	return format, format.Check()
}
