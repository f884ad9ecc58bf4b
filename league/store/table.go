package store

import (
	"database/sql"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/sandtable/sandtable/league/internal/naming"
	"github.com/sandtable/sandtable/league/rating"
	"github.com/sandtable/sandtable/league/report"
)

// Table fits ratings to all the pool's games. The anchor is an entrant's name or
// [report.MeanAnchor]. If empty, it is the first whose spec is "scripted", or else the mean.
func (p *Pool) Table(anchor string) (*report.Table, error) {
	var rate func() *report.Table
	err := p.store.read(func(tx *sql.Tx) (err error) {
		rate, err = p.readTable(tx, anchor)
		return err
	})
	if err != nil {
		return nil, err
	}
	return rate(), nil
}

// readTable returns what makes the table, which no longer needs the transaction.
func (p *Pool) readTable(tx *sql.Tx, anchor string) (rate func() *report.Table, err error) {
	f, err := p.field(tx)
	if err != nil {
		return nil, err
	}
	zero, err := p.findAnchor(f, anchor)
	if err != nil {
		return nil, err
	}
	t := &report.Table{Pool: p.Name, About: p.About, Games: f.games()}
	t.DistinctGames = t.Games - f.repeats
	t.Entrants, err = p.standings(tx, f)
	if err != nil {
		return nil, err
	}
	t.Struck, err = allNames(tx, `SELECT DISTINCT name FROM entrants WHERE pool = ? AND name IN struck ORDER BY name`, p.id)
	if err != nil {
		return nil, err
	}
	if knockout, err := p.knockout(tx); err != nil {
		return nil, err
	} else if knockout != nil {
		t.Knockout = knockout.Bracket
	}
	return func() *report.Table {
		t.Rate(f.Meetings, zero)
		if p.shared() {
			t.Notes = append(t.Notes, p.base+" has other pools, with another scenario, version of the rules or clock.")
		}
		return t
	}, errors.Join(p.countGames(tx, f, t), p.countForfeits(tx, f, t))
}

// standings returns an empty row for each of the field's entrants, and then for entries that have none.
func (p *Pool) standings(tx *sql.Tx, f Field) ([]report.Standing, error) {
	all, err := p.store.entries(tx)
	if err != nil {
		return nil, err
	}
	struck, err := allNames(tx, `SELECT name FROM struck`)
	if err != nil {
		return nil, err
	}
	// An entrant without an entry here may also be a guest, or play in a copy of the scenario.
	retired := map[string]bool{}
	for _, entry := range all {
		retired[entry.Name] = retired[entry.Name] || entry.Retired && !p.imported()
	}
	playing := p.playing(all)
	for _, entry := range playing {
		retired[entry.Name] = false
	}
	rows, enrolled := []report.Standing{}, map[string]bool{}
	for _, e := range f.Entrants {
		row := newStanding(e)
		if e.replaced {
			row.Status = report.Replaced
		} else if retired[e.Name] || slices.Contains(struck, e.Name) {
			row.Status = report.Retired
		}
		rows, enrolled[e.Name] = append(rows, row), true
	}
	for _, entry := range playing {
		if !enrolled[entry.Name] && !slices.Contains(struck, entry.Name) {
			rows = append(rows, newStanding(Entrant{Label: entry.Name, Name: entry.Name, Spec: entry.Spec}))
		}
	}
	return rows, nil
}

func newStanding(e Entrant) report.Standing {
	return report.Standing{
		Name: e.Label, Entry: e.Name, Spec: e.Spec, Identity: e.Identity,
		Forfeits: map[string]int{}, Opponents: []report.Encounter{},
	}
}

// countGames fills in the games of rows that are still in the field's order.
func (p *Pool) countGames(tx *sql.Tx, f Field, t *report.Table) error {
	const query = `SELECT entrant, seat, army, wins, draws, losses
		FROM entrants JOIN sides ON entrant = id WHERE pool = ?`
	struck, err := p.struckSides(tx)
	if err != nil {
		return err
	}
	var s side
	var tally report.Tally
	columns := []any{&s.entrant, &s.seat, &s.army, &tally.Wins, &tally.Draws, &tally.Losses}
	return eachRow(tx, query, []any{p.id}, columns, func() error {
		row := &t.Entrants[f.Places[s.entrant]]
		less := struck[s]
		tally := tally.Plus(report.Tally{Wins: -less.Wins, Draws: -less.Draws, Losses: -less.Losses})
		if tally.Games == 0 && less.Games > 0 {
			return nil
		}
		row.Tally = row.Plus(tally)
		if s.seat != unknownSeat {
			row.Add(s.seat, s.army, tally)
			t.Balance.Add(s.seat, s.army, tally)
		}
		return nil
	})
}

func (p *Pool) countForfeits(tx *sql.Tx, f Field, t *report.Table) error {
	const query = `SELECT iif(score = 0, seat0, seat1), forfeit, count(*), max(id) FROM games INDEXED BY forfeits
		WHERE pool = ? AND forfeit <> '' AND ` + counts + ` GROUP BY 1, 2`
	var entrant, last int64
	var kind string
	var forfeits int
	return eachRow(tx, query, []any{p.id}, []any{&entrant, &kind, &forfeits, &last}, func() error {
		row := &t.Entrants[f.Places[entrant]]
		row.Forfeits[kind] = forfeits
		row.LastForfeit = max(row.LastForfeit, last)
		return nil
	})
}

// findAnchor returns the anchor's place in the field, or [rating.Mean].
func (p *Pool) findAnchor(f Field, anchor string) (int, error) {
	if anchor == report.MeanAnchor {
		return rating.Mean, nil
	}
	played := make([]bool, len(f.Entrants))
	for _, m := range f.Meetings {
		played[m.A], played[m.B] = true, true
	}
	for place, e := range f.Entrants {
		fits := naming.Fold(e.Label) == naming.Fold(anchor) || anchor == "" && strings.EqualFold(e.Spec, "scripted")
		if fits && played[place] {
			return place, nil
		}
	}
	if anchor == "" {
		return rating.Mean, nil
	}
	return 0, fmt.Errorf("the anchor %q is no entrant with games in %s", anchor, p.Name)
}
