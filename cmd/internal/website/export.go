package website

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"

	"github.com/sandtable/sandtable/env/atomicfile"
	"github.com/sandtable/sandtable/league/store"
)

// Writable reports whether a folder is missing, empty or an earlier export.
func Writable(folder string) bool {
	entries, err := os.ReadDir(folder)
	if errors.Is(err, fs.ErrNotExist) || err == nil && len(entries) == 0 {
		return true
	}
	standings, _ := os.ReadFile(filepath.Join(folder, "standings.json")) // Without one it is no site.
	return bytes.HasPrefix(standings, []byte(`{"format":"`+standingsFormat+`"`))
}

// Export writes the site into a folder, and removes the pages of an earlier export that it no longer has.
// It has the replays of the latest games, up to a number, and of those that the front page or an entrant's
// shows. It returns how many that is.
func (s Site) Export(ctx context.Context, folder string, latest int) (replays int, err error) {
	e, err := s.Edition()
	if err != nil {
		return 0, err
	}
	paths, err := e.choosePaths(latest)
	if err != nil {
		return 0, err
	}
	for _, path := range paths {
		content, err := e.File(path)
		if err := errors.Join(err, ctx.Err()); err != nil {
			return 0, err
		}
		file := filepath.Join(folder, filepath.FromSlash(path))
		if err := os.MkdirAll(filepath.Dir(file), 0o777); err != nil {
			return 0, err
		}
		if err := atomicfile.Write(file, content, 0o666); err != nil {
			return 0, err
		}
	}
	return len(e.replays), removeOthers(folder, paths)
}

// choosePaths picks the replays, and returns every file of the site. The one that marks it comes first,
// and each page comes after those that it leads down to.
func (e *Edition) choosePaths(latest int) ([]string, error) {
	games, err := e.Pool.Latest(0, latest)
	if err != nil {
		return nil, err
	}
	games, e.listed = append(games, e.latest...), map[int64][]store.GameSummary{}
	var pages []string
	for _, s := range e.table.Entrants {
		if id := e.entrants[s.Name]; id != 0 {
			own, err := e.gamesOf(id)
			if err != nil {
				return nil, err
			}
			e.listed[id] = own
			games, pages = append(games, own...), append(pages, fmt.Sprintf("entrants/%d.html", id))
		}
	}
	for list := range e.lists() {
		pages = append(pages, fmt.Sprintf("lists/%d.html", list+1))
	}
	for _, id := range e.finalGames() {
		recorded, err := e.Pool.Has(id)
		if err != nil {
			return nil, err
		}
		games = append(games, store.GameSummary{ID: id, Recorded: recorded})
	}
	e.replays = map[int64]bool{}
	for _, g := range games {
		if g.Recorded {
			e.replays[g.ID] = true
		}
	}
	paths := append([]string{"standings.json"}, assets...)
	for _, id := range slices.Sorted(maps.Keys(e.replays)) {
		paths = append(paths, fmt.Sprintf("games/%d.json", id), fmt.Sprintf("games/%d.html", id))
	}
	return append(append(paths, pages...), "index.html"), nil
}

// removeOthers removes the numbered pages in a folder that are not among some, such as a struck entrant's.
func removeOthers(folder string, paths []string) error {
	slices.Sort(paths)
	found, err := fs.Glob(os.DirFS(folder), "*/*")
	for _, path := range found {
		if _, kept := slices.BinarySearch(paths, path); !kept && numbered.MatchString(path) {
			err = errors.Join(err, os.Remove(filepath.Join(folder, filepath.FromSlash(path))))
		}
	}
	return err
}
