package cmd

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/sandtable/sandtable/league/results"
	"github.com/sandtable/sandtable/league/store"
)

func (a *app) leagueImport(file *database) *cobra.Command {
	c := &cobra.Command{
		Use:   "import FILE",
		Short: "Add results from a CSV or PGN file",
		Long: "Add results from a PGN file, or from a CSV file with the columns white, black and result.\n" +
			"Games that the pool holds already are not added again, so a file can be imported as it grows.",
		Args: cobra.ExactArgs(1),
	}
	pool := c.Flags().String("pool", "", "the pool's `name` (default: the file's, without its extension)")
	reading := c.Flags().String("as", "",
		"take the file for `new|update`: other games, or a later version of an imported file")
	c.RunE = func(c *cobra.Command, args []string) (err error) {
		source := store.Source{Name: filepath.Base(args[0]), Reading: store.Reading(strings.ToLower(*reading))}
		if !slices.Contains([]store.Reading{"", store.AsNew, store.AsUpdate}, source.Reading) {
			return wrongf("--as takes %s or %s, not %q", store.AsNew, store.AsUpdate, *reading)
		}
		if !c.Flags().Changed("pool") {
			unpacked := strings.TrimSuffix(source.Name, ".gz")
			*pool = strings.TrimSuffix(unpacked, filepath.Ext(unpacked))
		}
		source.File, err = readResults(args[0])
		if err != nil {
			return err
		}
		if err := store.CheckName(*pool); err != nil {
			return wrongf("--pool: %w", err)
		}
		for _, warning := range source.Warnings() {
			a.log.Warn().Str("file", args[0]).Msg(warning)
		}
		return file.create(func(db *store.Store) error {
			count, err := db.Import(c.Context(), *pool, source)
			if err != nil {
				return err
			}
			return a.printImport(*pool, source, count)
		})
	}
	return c
}

func (a *app) printImport(pool string, source store.Source, count store.Imported) error {
	text := fmt.Sprintf("Imported into %s. Games: %d.\n", pool, count.Added)
	if count.Added+count.Corrected == 0 {
		text = fmt.Sprintf("These games are in %s already, so nothing is imported.\n", pool)
	}
	if count.Corrected > 0 {
		text += fmt.Sprintf("Corrected: %d.\n", count.Corrected)
	}
	if count.Known > 0 {
		a.log.Warn().Str("file", source.Name).Int("games", count.Known).
			Msg("games that the pool holds are left out; if they are other games, import with --as new")
	}
	return a.print(map[string]any{
		"pool": pool, "games": count.Added, "known": count.Known, "corrected": count.Corrected,
		"unfinished": source.Unfinished(), "left_out": source.LeftOut(),
	}, text)
}

func readResults(path string) (*results.File, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	read, err := results.Read(file)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return read, nil
}
