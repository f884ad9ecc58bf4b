package cmd

import (
	"bytes"
	"fmt"
	"path/filepath"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"github.com/sandtable/sandtable/league/store"
)

func addAnchor(c *cobra.Command) *string {
	return c.Flags().String("anchor", "",
		"put this `entrant`, or the mean, at zero (default: the first scripted one, or else the mean)")
}

func (a *app) leagueTable(file *database) *cobra.Command {
	c := &cobra.Command{
		Use:   "table [GAME]",
		Short: "Print a pool's standings, cross-table and scores by seat and army",
		Long: "Print a pool's standings, cross-table and scores by seat and army. GAME names the pool, as\n" +
			"'league list --pools' does, and may be left out where there is one.",
		Args: cobra.MaximumNArgs(1),
	}
	anchor, season := addAnchor(c), addSeason(c)
	c.RunE = func(_ *cobra.Command, args []string) error {
		return a.usePool(file, args, *season, func(pool *store.Pool) error {
			table, err := pool.Table(*anchor)
			if err != nil {
				return err
			}
			return a.print(table, table.String()+table.Details())
		})
	}
	return c
}

func (a *app) leagueGame(file *database) *cobra.Command {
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
			return file.use(func(db *store.Store) error {
				record, err := db.Record(id)
				if err != nil {
					return err
				}
				a.json = true // A record has no other form.
				return a.print(record, "")
			})
		},
	}
}

func (a *app) leagueExport(file *database) *cobra.Command {
	c := &cobra.Command{
		Use:   "export [GAME]",
		Short: "Write a pool's results, a page of its standings, or its whole site",
		Example: "  sandtable league export --format pgn > games.pgn\n" +
			"  sandtable league export pig --out standings.html\n" +
			"  sandtable league export --format site --out public",
		Args: cobra.MaximumNArgs(1),
	}
	name := c.Flags().String("format", "", "csv, pgn, json, html or site (default: by the extension of --out, or else csv)")
	out := c.Flags().String("out", "", "write this `file`, or a site's folder, or refresh an earlier export there, instead of printing")
	anchor, season, pages := addAnchor(c), addSeason(c), addWebsite(c)
	c.RunE = func(c *cobra.Command, args []string) error {
		if strings.EqualFold(*name, siteFormat) {
			export, err := a.exportSite(c.Context(), pages, *out, *anchor)
			if err != nil {
				return err
			}
			return a.usePool(file, args, *season, export)
		}
		format, err := a.exportFormat(*name, *out)
		if err != nil {
			return wrongCall{err}
		}
		if sameFile(*out, file.path) {
			return wrongf("--out would overwrite the league's database")
		}
		if *out == "" {
			return a.usePool(file, args, *season, func(pool *store.Pool) error { return pool.Export(a.out, format, *anchor) })
		}
		export, err := a.claimExport(*out, format)
		if err != nil {
			return err
		}
		return a.usePool(file, args, *season, func(pool *store.Pool) error {
			var text bytes.Buffer
			if err := pool.Export(&text, format, *anchor); err != nil {
				return err
			}
			if err := export.write(text.Bytes()); err != nil {
				return err
			}
			return a.print(map[string]string{"file": *out}, "")
		})
	}
	return c
}

func (a *app) exportFormat(name, out string) (store.Format, error) {
	format := store.Format(strings.ToLower(name))
	switch printsJSON := a.json && out == ""; {
	case printsJSON && name != "" && format != store.JSON:
		return "", fmt.Errorf("--json and --format %s cannot both be printed", name)
	case printsJSON:
		format = store.JSON
	case name == "" && filepath.Ext(out) != "":
		format = store.Format(strings.ToLower(filepath.Ext(out)[1:]))
	case name == "":
		format = store.CSV
	}
	return format, format.Check()
}

func (a *app) leagueBackup(file *database) *cobra.Command {
	return &cobra.Command{
		Use:     "backup FILE",
		Short:   "Write a whole copy of the league, also during a run",
		Example: "  sandtable league backup monday.db --db ladder.db",
		Args:    cobra.ExactArgs(1),
		RunE: func(c *cobra.Command, args []string) error {
			if sameFile(args[0], file.path) {
				return wrongf("the backup would overwrite the league's database")
			}
			if _, err := a.claim(args[0]); err != nil {
				return err
			}
			if err := file.use(func(db *store.Store) error { return db.Backup(c.Context(), args[0]) }); err != nil {
				return err
			}
			return a.print(map[string]string{"file": args[0]}, fmt.Sprintf("The league is copied to %s.\n", args[0]))
		},
	}
}
