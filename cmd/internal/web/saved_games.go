package web

import (
	"net/http"
	"os"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/sandtable/sandtable/env"
)

// A listing is a saved game on the start page.
type listing struct {
	ID       string      `json:"id"`
	Game     string      `json:"game"`
	Players  [2]string   `json:"players"`
	Changed  time.Time   `json:"changed"`
	Result   *env.Result `json:"result,omitempty"`
	Tabletop bool        `json:"tabletop,omitempty"`
	// Fault says why the file cannot be read.
	Fault string `json:"fault,omitempty"`
}

// A savedPage is some of the saved games, the latest first, and how many are older still.
type savedPage struct {
	Games []listing `json:"games"`
	Older int       `json:"older"`
}

const savesPerPage = 20

// savedGames lists the saved games from ?skip=N on. It reads the files of those alone.
func (s *Server) savedGames(r *http.Request) (any, error) {
	all := []listing{}
	files, _ := os.ReadDir(s.Saves) // The folder is made with the first game.
	for _, f := range files {
		id, named := strings.CutSuffix(f.Name(), ".json")
		if info, err := f.Info(); err == nil && named && idPattern.MatchString(id) && !isExercise(id) {
			all = append(all, listing{ID: id, Changed: info.ModTime()})
		}
	}
	slices.SortStableFunc(all, func(a, b listing) int { return b.Changed.Compare(a.Changed) })
	skip, _ := strconv.Atoi(r.FormValue("skip"))
	all = all[min(max(skip, 0), len(all)):]
	listed := all[:min(len(all), savesPerPage)]
	for i := range listed {
		l := &listed[i]
		if saved, err := readSave(s.savePath(l.ID)); err != nil {
			l.Fault = err.Error()
		} else {
			l.Game, l.Players, l.Result = title(saved.Game), saved.Record.Players, saved.Record.Result
			l.Tabletop = saved.Record.Tabletop
		}
	}
	return savedPage{listed, len(all) - len(listed)}, nil
}

// glance draws where a saved game stands, without what either person at its screen may not know.
// It is a request of its own, so that the list does not wait for it.
func (s *Server) glance(r *http.Request) (any, error) {
	if !idPattern.MatchString(r.PathValue("id")) {
		return nil, errNoGame
	}
	saved, err := readSave(s.savePath(r.PathValue("id")))
	if err != nil {
		return nil, err
	}
	rules, err := s.Catalogue.Rules(saved.Record.Rules)
	if err != nil {
		return nil, err
	}
	referee, err := env.Resume(rules, saved.Record)
	if err != nil {
		return nil, err
	}
	f := &frame{Rules: rules.Name, Viewer: env.Nobody, Players: saved.Record.Players}
	viewer := env.Seat(slices.Index(saved.Seats[:], Person))
	if saved.Seats == [2]string{Person, Person} {
		viewer = env.Nobody
	}
	f.draw(referee.View(viewer), false)
	if f.Scene != nil {
		f.Scene.Cards = nil
	}
	return f, nil
}

// discard deletes a saved game.
func (s *Server) discard(r *http.Request) (any, error) {
	g, release, err := s.useGame(r.PathValue("id"))
	if err != nil {
		return nil, err
	}
	defer release()
	g.close()
	g.mu.Lock()
	// A request that waits for the lock must not write the file again.
	g.referee = nil
	err = os.Remove(s.savePath(g.id))
	g.mu.Unlock()
	s.forget(g.id)
	s.games.remove(g.id)
	return struct{}{}, err
}
