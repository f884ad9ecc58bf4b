package store

import (
	"bufio"
	"cmp"
	"database/sql"
	"encoding/json"
	"fmt"
	"io"
	"slices"

	"github.com/sandtable/sandtable/league/report"
	"github.com/sandtable/sandtable/league/results"
)

// A Format is a kind of file that a pool can be exported as.
type Format string

// The formats.
const (
	// CSV and PGN hold every game's result, and [results.Read] reads them back.
	CSV Format = "csv"
	PGN Format = "pgn"
	// JSON holds the [report.Table] and every game's result.
	JSON Format = "json"
	// HTML is a page of the standings that needs no other file.
	HTML Format = "html"
)

// Check says whether the format is known.
func (f Format) Check() error {
	if !slices.Contains([]Format{CSV, PGN, JSON, HTML}, f) {
		return fmt.Errorf("there is no format %q: choose %s, %s, %s, %s or site", f, CSV, PGN, JSON, HTML)
	}
	return nil
}

// Export writes the pool as it stands at one moment. The anchor is that of [Pool.Table].
func (p *Pool) Export(w io.Writer, format Format, anchor string) error {
	if err := format.Check(); err != nil {
		return err
	}
	out := bufio.NewWriter(w)
	err := p.store.read(func(tx *sql.Tx) error { return p.export(tx, out, format, anchor) })
	// A failure to write stays in the buffer, and is no fault of the database.
	if _, writeErr := out.Write(nil); writeErr != nil || err != nil {
		return cmp.Or(writeErr, err)
	}
	return out.Flush()
}

func (p *Pool) export(tx *sql.Tx, out *bufio.Writer, format Format, anchor string) error {
	games := func(visit func(results.Result) error) error { return p.eachGame(tx, visit) }
	switch format {
	case CSV:
		var seatsUnknown bool
		err := tx.QueryRow(`SELECT EXISTS (SELECT 1 FROM entrants JOIN sides ON entrant = id
			WHERE pool = ? AND seat = ?)`, p.id, unknownSeat).Scan(&seatsUnknown)
		if err != nil {
			return err
		}
		return results.WriteCSV(out, games, seatsUnknown)
	case PGN:
		return results.WritePGN(out, p.Name, games)
	}
	rate, err := p.readTable(tx, anchor)
	if err != nil {
		return err
	}
	if format == HTML {
		return rate().WritePage(out)
	}
	return writeJSON(out, rate(), games)
}

func (p *Pool) eachGame(tx *sql.Tx, visit func(results.Result) error) error {
	const query = `SELECT games.id, number / 2 + 1, white.label, black.label, CAST(2 * score AS INTEGER),
			reason, forfeit, army0, army1, seats_unknown, coalesce(played, 0)
		FROM games JOIN entrants white ON white.id = seat0 JOIN entrants black ON black.id = seat1
		WHERE games.pool = ? AND ` + counts + ` ORDER BY number`
	var g results.Result
	var halfPoints int
	columns := []any{
		&g.ID, &g.Pair, &g.White, &g.Black, &halfPoints,
		&g.Reason, &g.Forfeit, &g.WhiteArmy, &g.BlackArmy, &g.SeatsUnknown, &g.Played,
	}
	return eachRow(tx, query, []any{p.id}, columns, func() error {
		g.Result = results.Texts[halfPoints]
		return visit(g)
	})
}

// writeJSON streams the results into the table's object, as there may be millions.
func writeJSON(out *bufio.Writer, table *report.Table, games results.Source) error {
	head, err := json.Marshal(struct {
		Format  string `json:"format"`
		Version int    `json:"version"`
		*report.Table
	}{"sandtable-league", 1, table})
	if err != nil {
		return err
	}
	fmt.Fprintf(out, `%s,"results":[`, head[:len(head)-1])
	separator := ""
	err = games(func(g results.Result) error {
		text, err := json.Marshal(g)
		if err == nil {
			_, err = fmt.Fprintf(out, "%s\n%s", separator, text)
		}
		separator = ","
		return err
	})
	fmt.Fprintln(out, "]}")
	return err
}
