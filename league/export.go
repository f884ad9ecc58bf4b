package league

import (
	"bufio"
	"cmp"
	"database/sql"
	_ "embed" // For the page.
	"encoding/json"
	"fmt"
	"html/template"
	"io"
	"slices"
)

// A Format is a kind of file that a pool can be exported as.
type Format string

// The formats.
const (
	// CSV and PGN hold every game's result, and [ReadResults] reads them back.
	CSV Format = "csv"
	PGN Format = "pgn"
	// JSON holds the [Table] and every game's result.
	JSON Format = "json"
	// HTML is a page of the standings that needs no other file.
	HTML Format = "html"
)

// Check says whether the format is known.
func (f Format) Check() error {
	if !slices.Contains([]Format{CSV, PGN, JSON, HTML}, f) {
		return fmt.Errorf("there is no format %q: choose %s, %s, %s or %s", f, CSV, PGN, JSON, HTML)
	}
	return nil
}

// Export writes the pool as it stands at one moment. The anchor is that of [Pool.Table].
func (p *Pool) Export(w io.Writer, format Format, anchor string) error {
	if err := format.Check(); err != nil {
		return err
	}
	out := bufio.NewWriter(w)
	err := p.store.read(func(tx *sql.Tx) error {
		games := func(visit func(storedGame) error) error { return p.eachGame(tx, visit) }
		switch format {
		case CSV:
			return writeCSV(out, games)
		case PGN:
			return writePGN(out, p.Name, games)
		}
		table, err := p.table(tx, anchor)
		if err != nil {
			return err
		}
		if format == HTML {
			return writePage(out, table)
		}
		return writeJSON(out, table, games)
	})
	// A failure to write stays in the buffer, and is no fault of the database.
	if _, writeErr := out.Write(nil); writeErr != nil || err != nil {
		return cmp.Or(writeErr, err)
	}
	return out.Flush()
}

// A storedGame is a result as it is exported. White is seat 0.
type storedGame struct {
	ID        int64  `json:"id"`
	Pair      int    `json:"pair"`
	White     string `json:"white"`
	Black     string `json:"black"`
	Result    string `json:"result"`
	Reason    string `json:"reason,omitempty"`
	Forfeit   string `json:"forfeit,omitempty"`
	WhiteArmy string `json:"white_army,omitempty"`
	BlackArmy string `json:"black_army,omitempty"`
	played    int64
}

// A gameSource visits a pool's games, with those of a pair together.
type gameSource func(visit func(storedGame) error) error

func (p *Pool) eachGame(tx *sql.Tx, visit func(storedGame) error) error {
	var g storedGame
	var score float64
	return eachRow(tx, `SELECT games.id, number / 2 + 1, white.label, black.label, score, reason, forfeit, army0, army1, coalesce(played, 0)
		FROM games JOIN entrants white ON white.id = seat0 JOIN entrants black ON black.id = seat1
		WHERE games.pool = ? ORDER BY number`, []any{p.id},
		[]any{&g.ID, &g.Pair, &g.White, &g.Black, &score, &g.Reason, &g.Forfeit, &g.WhiteArmy, &g.BlackArmy, &g.played}, func() error {
			g.Result = resultTexts[int(2*score)]
			return visit(g)
		})
}

// writeJSON streams the results into the table's object, as there may be millions.
func writeJSON(out *bufio.Writer, table *Table, games gameSource) error {
	head, err := json.Marshal(struct {
		Format  string `json:"format"`
		Version int    `json:"version"`
		*Table
	}{"sandtable-league", 1, table})
	if err != nil {
		return err
	}
	fmt.Fprintf(out, `%s,"results":[`, head[:len(head)-1])
	separator := ""
	err = games(func(g storedGame) error {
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

//go:embed page.html
var pageSource string

func writePage(w io.Writer, t *Table) error {
	page, err := template.New("page").Parse(pageSource)
	if err != nil {
		return err
	}
	return page.Execute(w, map[string]any{
		"Pool": t.Pool, "Summary": t.summary(), "Notes": t.Notes,
		"Standings": t.standingsGrid(), "Details": t.detailGrids(40),
	})
}
