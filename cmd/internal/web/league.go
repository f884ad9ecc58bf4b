package web

import (
	"cmp"
	"fmt"
	"net/http"
	"slices"
	"strconv"
	"sync"

	"github.com/sandtable/sandtable/league/rating"
	"github.com/sandtable/sandtable/league/report"
	"github.com/sandtable/sandtable/league/store"
)

// The amounts of a league that one page shows.
const (
	gamesListed   = 20
	maxCompared   = 16
	historyPoints = 40
	// maxCharted is the most entrants whose history is fitted, as each fit grows with their cube.
	maxCharted = 200
	// quickHistory is the most games whose history is fitted afresh after every new one.
	quickHistory = 20_000
)

// A leagueView is the league's page.
type leagueView struct {
	Pools  []*store.Pool       `json:"pools"`
	Table  *tableView          `json:"table,omitempty"`
	Latest []store.GameSummary `json:"latest,omitempty"`
	Levels []levelRow          `json:"levels,omitempty"`
}

// A tableView is as much of a pool's table as the page shows.
type tableView struct {
	Pool    string          `json:"pool"`
	About   string          `json:"about"`
	Games   int             `json:"games"`
	Anchor  string          `json:"anchor"`
	Notes   []string        `json:"notes"`
	Columns []report.Column `json:"columns"`
	Rows    []standingRow   `json:"rows"`
	// Cross has how each of the first rows did against each of them, or nil if they never met.
	Cross   [][]*crossCell `json:"cross"`
	Charted bool           `json:"charted"`
}

// A standingRow has the cells that 'league table' prints, and the figures for drawing its interval.
type standingRow struct {
	Name  string       `json:"name"`
	Spec  string       `json:"spec,omitempty"`
	Games int          `json:"games"`
	Elo   float64      `json:"elo"`
	Error float64      `json:"error"`
	Bound rating.Bound `json:"bound,omitempty"`
	Cells []string     `json:"cells"`
}

type crossCell struct {
	Games int     `json:"games"`
	Score float64 `json:"score"`
	Text  string  `json:"text"`
}

func viewOf(table *report.Table) *tableView {
	view := &tableView{
		Pool: table.Pool, About: table.About, Games: table.Games, Anchor: table.Anchor, Notes: table.Notes,
		Rows: []standingRow{}, Cross: [][]*crossCell{}, Charted: len(table.Entrants) <= maxCharted,
	}
	var cells [][]string
	view.Columns, cells = table.Cells()
	places := map[string]int{}
	for i, e := range table.Entrants {
		view.Rows = append(view.Rows, standingRow{e.Name, e.Spec, e.Games, e.Elo, e.Error, e.Bound, cells[i]})
		if i < maxCompared && e.Games > 0 {
			places[e.Name] = i
		}
	}
	for _, e := range table.Entrants[:len(places)] {
		row := make([]*crossCell, len(places))
		for _, met := range e.Opponents {
			if place, compared := places[met.Name]; compared {
				row[place] = &crossCell{met.Games, met.Score, fmt.Sprintf("%.0f%%", 100*met.Score)}
			}
		}
		view.Cross = append(view.Cross, row)
	}
	return view
}

// poolOf returns the league's pools, and the one that ?pool= names or else the newest, if there is any.
func (s *Server) poolOf(r *http.Request) (all []*store.Pool, pool *store.Pool, err error) {
	if s.League == nil {
		return nil, nil, failf(http.StatusNotFound, "this server has no league")
	}
	all, err = s.League.Pools()
	for _, pool = range all {
		if pool.Name == r.FormValue("pool") {
			break
		}
	}
	return all, pool, err
}

// standings shows a pool, with its games from ?skip=N on. If it still has ?known=N
// games, the answer is the list of pools alone.
func (s *Server) standings(r *http.Request) (any, error) {
	pools, pool, err := s.poolOf(r)
	view := leagueView{Pools: pools}
	if err != nil || pool == nil || r.FormValue("known") == strconv.Itoa(pool.Games) {
		return view, err
	}
	table, err := pool.Table("")
	if err != nil {
		return nil, err
	}
	view.Table = viewOf(table)
	skip, _ := strconv.Atoi(r.FormValue("skip"))
	if view.Latest, err = pool.Latest(max(skip, 0), gamesListed); err != nil {
		return nil, err
	}
	if slices.ContainsFunc(table.Entrants, func(row report.Standing) bool { return row.Spec == Person }) {
		view.Levels = amongTheLevels(table, s.opponentsIn(view.Latest))
	}
	return view, nil
}

// A fittedHistory is the last that the server fitted.
type fittedHistory struct {
	mu      sync.Mutex
	pool    string
	games   int
	moments []report.Moment
}

// history returns a pool's ratings over time. That reads every game, so a large
// pool's are kept until it has grown by the width of a point on the chart.
func (s *Server) history(r *http.Request) (any, error) {
	_, pool, err := s.poolOf(r)
	if err != nil || pool == nil {
		return []report.Moment{}, err
	}
	kept := &s.lastHistory
	kept.mu.Lock()
	defer kept.mu.Unlock()
	grown := pool.Games - kept.games
	if kept.pool == pool.Name && pool.Games > quickHistory && grown >= 0 && grown < kept.games/historyPoints {
		return kept.moments, nil
	}
	moments, err := pool.History("", historyPoints)
	if err != nil {
		return nil, err
	}
	kept.pool, kept.games, kept.moments = pool.Name, pool.Games, append([]report.Moment{}, moments...)
	return kept.moments, nil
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
			scored := fmt.Sprintf("scored %g of %d", p.points, p.games)
			rows = append(rows, levelRow{row.Name, p.elo.Value, p.elo.Error, p.elo.Bound, scored})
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
