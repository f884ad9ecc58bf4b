package cmd

import (
	"context"
	"path/filepath"

	"github.com/sandtable/sandtable/cmd/internal/desktop"
	"github.com/sandtable/sandtable/cmd/internal/web"
)

// openPage is what a double click does: it serves the page, and opens its first screen in the browser.
func (a *app) openPage(ctx context.Context) error {
	s := &site{name: defaultPlayer, seed: new(seedFlag), browse: true}
	if _, err := a.configure(s); err != nil {
		return err
	}
	if lock, err := desktop.TakeOver(ctx, filepath.Join(s.saves, "page.lock")); err != nil {
		a.log.Warn().Err(err).Msg("an earlier start may still be running")
	} else {
		defer lock.Close()
	}
	return withGrace(ctx, stopGrace, func() error {
		return a.host(ctx, s, func(*web.Server) (string, error) { return "", nil })
	})
}
