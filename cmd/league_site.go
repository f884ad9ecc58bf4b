package cmd

import (
	"context"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/sandtable/sandtable/cmd/internal/website"
	"github.com/sandtable/sandtable/league/store"
)

// siteFormat is the one format of 'league export' that is a folder.
const siteFormat = "site"

// websiteFlags are those that only that format has.
type websiteFlags struct {
	title   *string
	replays *uint32
}

func addWebsite(c *cobra.Command) websiteFlags {
	return websiteFlags{addTitle(c), c.Flags().Uint32("replays", 1000,
		"a site has the replays of the latest `N` games, beside those on entrants' pages")}
}

// exportSite returns the work of writing a pool's site, once the folder has been found free.
func (a *app) exportSite(ctx context.Context, flags websiteFlags, folder, anchor string) (func(*store.Pool) error, error) {
	if folder == "" {
		return nil, wrongf("--format site needs --out DIR")
	}
	if !a.force && !website.Writable(folder) {
		return nil, fmt.Errorf("%s exists already, and is no earlier export: choose another folder, or write into it with --force",
			folder)
	}
	return func(pool *store.Pool) error {
		pages := website.Site{Pool: pool, Rules: a.catalogue().Rules, Title: *flags.title, Anchor: anchor}
		replays, err := pages.Export(ctx, folder, int(*flags.replays))
		if err != nil {
			return err
		}
		return a.print(map[string]any{"folder": folder, "replays": replays},
			fmt.Sprintf("The site is in %s, with %d replays.\n", folder, replays))
	}, nil
}
