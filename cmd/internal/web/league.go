package web

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"os"
	"slices"
	"strconv"

	"github.com/sandtable/sandtable/league/rating"
	"github.com/sandtable/sandtable/league/report"
	"github.com/sandtable/sandtable/league/store"
)

// The amounts of a league that one page shows.
const (
	gamesListed   = 20
	historyPoints = 40
	// maxCharted is the most entrants whose history is fitted, as each fit grows with their cube.
	maxCharted = 200
)

// A leagueView is the league's page.
type leagueView struct {
	Pools   []*store.Pool       `json:"pools"`
	Table   *report.Table       `json:"table,omitempty"`
	History []report.Moment     `json:"history,omitempty"`
	Latest  []store.GameSummary `json:"latest,omitempty"`
	Levels  []levelRow          `json:"levels,omitempty"`
}

// standings shows ?pool=NAME, or the newest pool, with its games from ?skip=N on.
// If it still has ?known=N games, the answer is the list of pools alone.
func (s *Server) standings(r *http.Request) (any, error) {
	if s.League == nil {
		return nil, failf(http.StatusNotFound, "this server has no league")
	}
	var l leagueView
	var err error
	if l.Pools, err = s.League.Pools(); err != nil || len(l.Pools) == 0 {
		return l, err
	}
	pool := l.Pools[len(l.Pools)-1]
	for _, p := range l.Pools {
		if p.Name == r.FormValue("pool") {
			pool = p
		}
	}
	if r.FormValue("known") == strconv.Itoa(pool.Games) {
		return l, nil
	}
	if l.Table, err = pool.Table(""); err != nil {
		return nil, err
	}
	if len(l.Table.Entrants) <= maxCharted {
		if l.History, err = pool.History(l.Table.Anchor, historyPoints); err != nil {
			return nil, err
		}
	}
	skip, _ := strconv.Atoi(r.FormValue("skip"))
	if l.Latest, err = pool.Latest(max(skip, 0), gamesListed); err != nil {
		return nil, err
	}
	if slices.ContainsFunc(l.Table.Entrants, func(row report.Standing) bool { return row.Spec == Person }) {
		l.Levels = amongTheLevels(l.Table, s.opponentsIn(l.Latest))
	}
	return l, nil
}

// opponentsIn returns the opponents of the rule set in which some games were played, if a record names one.
func (s *Server) opponentsIn(games []store.GameSummary) []opponent {
	for _, game := range games {
		if record, err := s.League.Record(game.ID); err == nil && s.opponents[record.Rules] != nil {
			return s.opponents[record.Rules]()
		}
	}
	return nil
}

// A levelRow is a rating on the scale that the levels ship with.
type levelRow struct {
	Name  string       `json:"name"`
	Elo   float64      `json:"elo"`
	Error float64      `json:"error"`
	Bound rating.Bound `json:"bound,omitempty"`
	// Scored is set for a person.
	Scored string `json:"scored,omitempty"`
}

// amongTheLevels ranks the opponents that ship a rating with the people whom
// the league cannot place by itself. Without such people it returns nothing.
func amongTheLevels(table *report.Table, offered []opponent) (rows []levelRow) {
	for _, row := range table.Entrants {
		if row.Spec != Person {
			continue
		}
		unplaced := func(e report.Encounter) bool {
			return shipped(rowOf(table, e.Name), offered) != nil && !established(table, row.Name, e.Name)
		}
		if slices.ContainsFunc(row.Opponents, unplaced) {
			p := performanceOf(table, row.Name, offered)
			rows = append(rows, levelRow{row.Name, p.elo.Value, p.elo.Error, p.elo.Bound, fmt.Sprintf("scored %g of %d", p.points, p.games)})
		}
	}
	for _, o := range offered {
		if rows != nil && o.Elo != nil && !o.Timed {
			rows = append(rows, levelRow{Name: o.Name, Elo: *o.Elo, Error: o.eloError})
		}
	}
	// Someone who is at most as strong as an opponent goes below it.
	height := func(r levelRow) float64 {
		if r.Bound == rating.AtMost {
			return r.Elo - 1
		}
		return r.Elo
	}
	slices.SortStableFunc(rows, func(a, b levelRow) int { return cmp.Compare(height(b), height(a)) })
	return rows
}

// maxMetricLines is about the most lines of one kind that the page is sent.
const maxMetricLines = 600

// training returns the lines of a run's log by kind, thinned where they are many.
func (s *Server) training(*http.Request) (any, error) {
	if s.Metrics == "" {
		return nil, failf(http.StatusNotFound, "this server has no training run")
	}
	f, err := os.Open(s.Metrics)
	if err != nil {
		return nil, err
	}
	defer f.Close()
	kinds := map[string][]map[string]any{}
	for decoder := json.NewDecoder(f); ; {
		var line map[string]any
		// A run that is going on may have written half of its last line.
		if err := decoder.Decode(&line); errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF) {
			break
		} else if err != nil {
			return nil, failf(http.StatusInternalServerError, "%s is damaged: %w", s.Metrics, err)
		}
		kind, _ := line["kind"].(string)
		kinds[kind] = append(kinds[kind], line)
	}
	for kind, lines := range kinds {
		stride, kept := len(lines)/maxMetricLines+1, lines[:0]
		for i := (len(lines) - 1) % stride; i < len(lines); i += stride {
			kept = append(kept, lines[i])
		}
		kinds[kind] = kept
	}
	return kinds, nil
}
