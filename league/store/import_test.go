//go:build cgo

package store_test

import (
	"context"
	"encoding/json"
	"fmt"
	"reflect"
	"strings"
	"testing"

	"github.com/sandtable/sandtable/league"
	"github.com/sandtable/sandtable/league/report"
	"github.com/sandtable/sandtable/league/results"
	"github.com/sandtable/sandtable/league/store"
)

const cleanCSV = `white,black,result
Ann,"Zoë, Jr",1-0
"Zoë, Jr",Ann,1/2-1/2
Bob,Ann,0-1
Bob,"Zoë, Jr",1-0
`

func importInto(s *store.Store, pool, name, text string, reading store.Reading) (store.Imported, error) {
	file := must(results.Read(strings.NewReader(text)))
	return s.Import(context.Background(), pool, store.Source{Name: name, File: file, Reading: reading})
}

func importText(t testing.TB, text string) *store.Pool {
	s := newLeague(t)
	must(importInto(s, "results", "first", text, ""))
	return must(s.FindPool(""))
}

func TestImportIsWholeAndOnce(t *testing.T) {
	p := importText(t, cleanCSV)
	s := p.Store()
	if count := must(importInto(s, "results", "again", strings.ToUpper(cleanCSV), "")); count != (store.Imported{Known: 4}) {
		t.Errorf("the same games again give %+v", count)
	}
	more := func(pool string) error {
		_, err := importInto(s, pool, "more", "white,black,result\n"+strings.Repeat("ann,Cy,1-0\n", 5000), "")
		return err
	}
	must(s.Writer().Exec("PRAGMA max_page_count = 30"))
	wantError(t, more("results"), "the disk is full")
	wantGames(t, p, map[string]int{"Ann": 3, "Bob": 2, "Zoë, Jr": 3})
	must(s.Writer().Exec("PRAGMA max_page_count = 1000000"))
	check(more("results"))
	wantGames(t, p, map[string]int{"Ann": 5003, "Bob": 2, "Cy": 5000, "Zoë, Jr": 3})

	poolOf(s, "pig")
	wantError(t, more("pig"), "played here")
}

func TestImportFindsAPoolByItsNumberedName(t *testing.T) {
	s := newLeague(t, "random", "random")
	must(importInto(s, "pig", "first", cleanCSV, ""))
	check(play(t.Context(), poolOf(s, "pig"), league.Run{Games: 2}))
	const more = "white,black,result\nAnn,Cy,1-0\n"
	_, err := importInto(s, "pig@2", "more", more, "")
	wantError(t, err, "played here")
	must(importInto(s, "pig@1", "more", more, ""))
	if pools := must(s.Pools()); len(pools) != 2 || pools[0].Games != 5 {
		t.Errorf("there are %d pools, and the first has %d games", len(pools), pools[0].Games)
	}
}

func TestNamesStayTextAndTablesRoundTrip(t *testing.T) {
	s := newLeague(t)
	names := []string{`=1+1`, `'=1+1`, `@SUM(A1)`, `-x;+1`, `'tis`, `x'); DROP TABLE games;--`, `<script>alert(1)</script>`, `a "b", c\`, `"] [Result "*`}
	for _, name := range names {
		check(s.Add(store.Entry{Name: name, Spec: "random"}))
	}
	p := poolOf(s, "connect4")
	check(play(t.Context(), p, league.Run{Games: 144, Unrecorded: true}))
	figures := func(p *store.Pool) map[string]string {
		all := map[string]string{}
		for _, row := range must(p.Table(report.MeanAnchor)).Entrants {
			all[row.Name] = fmt.Sprintf("%.2f %.2f %v %v", row.Elo+1000, row.Error, row.Tally, row.Seats)
		}
		return all
	}
	for _, format := range []store.Format{store.CSV, store.PGN} {
		if got, want := figures(importText(t, exported(p, format))), figures(p); len(got) != len(names) || !reflect.DeepEqual(got, want) {
			t.Errorf("through %s, %v\nbecomes %v", format, want, got)
		}
	}
	for cell := range strings.FieldsFuncSeq(exported(p, store.CSV), func(c rune) bool { return c == ',' || c == ';' || c == '\n' }) {
		if strings.ContainsAny(cell[:1], "=+-@") {
			t.Fatalf("a spreadsheet would run the cell %s", cell)
		}
	}
	if page := exported(p, store.HTML); strings.Contains(page, "<script") || !strings.Contains(page, "&lt;script&gt;alert(1)") {
		t.Errorf("the page is\n%s", page)
	}
	var file struct{ Entrants, Results []any }
	if check(json.Unmarshal([]byte(exported(p, store.JSON)), &file)); len(file.Entrants) != len(names) || len(file.Results) != 144 {
		t.Errorf("the JSON has %d entrants and %d results", len(file.Entrants), len(file.Results))
	}
}

func TestOddTablesAreToldInWords(t *testing.T) {
	for games, phrases := range map[string][]string{
		"a,b,1-0\n":                   {"won every game", "lost every game", "only a bound"},
		"a,b,1/2-1/2\n":               {"Every game was drawn"},
		"a,b,1-0\nb,a,1-0\nc,d,1-0\n": {"2 groups that never met", "group 2"},
		"a,b,1-0\nb,c,1-0\nc,a,1-0\n": {"a beats b, which beats c, which beats a"},
	} {
		p := importText(t, "white,black,result\n"+strings.Repeat(games, 10))
		table := must(p.Table(""))
		for _, text := range []string{table.String() + table.Details(), exported(p, store.HTML), exported(p, store.JSON)} {
			if strings.Contains(text, "NaN") || strings.Contains(text, "Inf") {
				t.Errorf("%q gives\n%s", games, text)
			}
		}
		for _, phrase := range phrases {
			if !strings.Contains(table.String(), phrase) {
				t.Errorf("%q is missing from\n%v", phrase, table)
			}
		}
	}
}
