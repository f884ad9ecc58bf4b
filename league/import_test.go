//go:build cgo

package league

import (
	"encoding/json"
	"errors"
	"fmt"
	"reflect"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"
)

const cleanCSV = `white,black,result
Ann,"Zoë, Jr",1-0
"Zoë, Jr",Ann,1/2-1/2
Bob,Ann,0-1
Bob,"Zoë, Jr",1-0
`

func importText(t testing.TB, text string) *Pool {
	s := newLeague(t)
	check(s.Import("results", must(ReadResults(strings.NewReader(text)))))
	return must(s.FindPool(""))
}

func TestResultsAsPeopleSaveThem(t *testing.T) {
	want := must(ReadResults(strings.NewReader(cleanCSV)))
	if games := []outsideGame{{0, 1, 2}, {1, 0, 1}, {2, 0, 0}, {2, 1, 2}}; !reflect.DeepEqual(want.games, games) {
		t.Fatalf("the clean file gives %v", want.games)
	}
	for name, text := range map[string]string{
		"spreadsheet": "\ufeffSpring results;;;\r\n;;;\r\nResult;WHITE; Black ;Notes\r\n1–0;Ann;Zoë, Jr;\"long\r\nwin\"\r\n;;;\r\n" +
			"0,5 - 0,5;zoë, jr;Ann;\r\n\r\n0:1;Bob;Ann\r\n*;Ann;Bob\r\nResult;White;Black\r\n'1-0; Bob ;Zoë, Jr",
		"old Mac": strings.ReplaceAll(cleanCSV, "\n", "\r"),
		"UTF-16": must(unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(
			"white\tblack\tresult\nAnn\tZoë, Jr\t1-0\nZoe\u0308, Jr\tAnn\t½-½\nBob\tAnn\t0-1\nBob\tZoë, Jr\t1-0\n")),
		"PGN": `Spring results
[Event "a"]
[White "Ann"][Black "Zoë, Jr"]
[Result "1-0"]

1. e4 {a comment with 0-1
[%clk 0:01] in it} e5 ; and 0-1 here
% and 0-1 here
2. Qh5 (2. Nf3) 1-0
[white "Zoë, Jr"] [black "Ann"] 1/2-1/2
[White "Bob"] [Black "Ann"] [Result "0-1"]

[White "Ann"] [Black "Bob"] [Result "*"] *
[White "Bob"] [Black "Zoë, Jr"] [Result "1-0"] 1. d4`,
	} {
		got, err := ReadResults(strings.NewReader(text))
		if err != nil || !reflect.DeepEqual(got.games, want.games) || !reflect.DeepEqual(got.names, want.names) {
			t.Errorf("%s: got %v, %v", name, got, err)
		}
	}
}

func TestDoubtfulNamesAreWarnedOf(t *testing.T) {
	results := must(ReadResults(strings.NewReader("white,black,result\nBig Al,Bo,1-0\nBIG\u00a0AL,Bo.,1-0\nBo,Cy,*\n")))
	want := []string{`"BIG\u00a0AL" is taken to be "Big Al"`, `"Bo." and "Bo" are taken to be two players`, "left out for having no result: 1 game"}
	if got := results.Warnings(); !reflect.DeepEqual(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestBadResultsAreNamed(t *testing.T) {
	crowd := "white,black,result\n"
	for i := range maxEntrants {
		crowd += fmt.Sprintf("host,%d,1-0\n", i)
	}
	for text, words := range map[string]string{
		"":                                  "no line names the columns",
		"white,black,result\n":              "no finished games",
		"a,b,1-0\nwhite,black,result\n":     "line 1 has a result",
		"white,black,result,result\n":       "two columns called result",
		"title\n" + cleanCSV + "\na,b,2-0":  `line 8: the result "2-0"`,
		cleanCSV + "a,b,Jan-00":             "turned it into a date",
		cleanCSV + "a,b":                    "line 6: the column result is empty",
		cleanCSV + ",b,1-0":                 "line 6: white: a name cannot be empty",
		cleanCSV + "a,A,1-0":                "both white and black",
		cleanCSV + "Zoë, Jr,b,1-0":          "needs quotes",
		cleanCSV + "\"a,b,1-0\nb,a,1-0\n":   "line 6: a quote is not closed",
		cleanCSV + "Zo\xeb,b,1-0":           "not in UTF-8",
		crowd:                               "line 2001: black: a pool may have at most 2000",
		"\n[White \"a\"]\n[Result \"1-0\"]": "line 2: the game does not name both",
		`[White "a"][Black "b"] 1. e4`:      "no result",
		"[White \"a\"]\n[Black b]":          "line 2: a tag",
		`[White "a"][Black "b"] { 1-0`:      "never closed",
		`[White "a"][Black "b"] 1-0 e4 0-1`: "a second result",

		`[White "a"][Black "b"][Result "1-0"] 0-1`:          "its moves end in 0-1",
		"white,black,result,note\na,b,1-0,\"x\nb,a,1-0,y\n": "line 2: a quote is not closed",
	} {
		_, err := ReadResults(strings.NewReader(text))
		wantError(t, err, words)
	}
}

func TestImportIsWholeAndOnce(t *testing.T) {
	p := importText(t, cleanCSV)
	s := p.store
	if err := s.Import("results", must(ReadResults(strings.NewReader(strings.ToUpper(cleanCSV))))); !errors.Is(err, ErrImported) {
		t.Errorf("the same games again give %v", err)
	}
	more := must(ReadResults(strings.NewReader("white,black,result\n" + strings.Repeat("ann,Cy,1-0\n", 5000))))
	must(s.writer.Exec("PRAGMA max_page_count = 30"))
	wantError(t, s.Import("results", more), "the disk is full")
	wantGames(t, p, map[string]int{"Ann": 3, "Bob": 2, "Zoë, Jr": 3})
	must(s.writer.Exec("PRAGMA max_page_count = 1000000"))
	check(s.Import("results", more))
	wantGames(t, p, map[string]int{"Ann": 5003, "Bob": 2, "Cy": 5000, "Zoë, Jr": 3})

	poolOf(s, "pig")
	wantError(t, s.Import("pig", more), "played here")
}

func TestImportFindsAPoolByItsNumberedName(t *testing.T) {
	s := newLeague(t, "random", "random")
	check(s.Import("pig", must(ReadResults(strings.NewReader(cleanCSV)))))
	check(poolOf(s, "pig").Run(t.Context(), Run{Games: 2}))
	more := must(ReadResults(strings.NewReader("white,black,result\nAnn,Cy,1-0\n")))
	wantError(t, s.Import("pig@2", more), "played here")
	check(s.Import("pig@1", more))
	if pools := must(s.Pools()); len(pools) != 2 || pools[0].Games != 5 {
		t.Errorf("there are %d pools, and the first has %d games", len(pools), pools[0].Games)
	}
}

func TestNamesStayTextAndTablesRoundTrip(t *testing.T) {
	s := newLeague(t)
	names := []string{`=1+1`, `'=1+1`, `@SUM(A1)`, `-x;+1`, `'tis`, `x'); DROP TABLE games;--`, `<script>alert(1)</script>`, `a "b", c\`, `"] [Result "*`}
	for _, name := range names {
		check(s.Add(Entry{Name: name, Spec: "random"}))
	}
	p := poolOf(s, "connect4")
	check(p.Run(t.Context(), Run{Games: 144, Unrecorded: true}))
	figures := func(p *Pool) map[string]string {
		all := map[string]string{}
		for _, row := range must(p.Table(MeanAnchor)).Entrants {
			all[row.Name] = fmt.Sprintf("%.2f %.2f %v %v", row.Elo+1000, row.Error, row.Tally, row.Seats)
		}
		return all
	}
	for _, format := range []Format{CSV, PGN} {
		if got, want := figures(importText(t, exported(p, format))), figures(p); len(got) != len(names) || !reflect.DeepEqual(got, want) {
			t.Errorf("through %s, %v\nbecomes %v", format, want, got)
		}
	}
	for cell := range strings.FieldsFuncSeq(exported(p, CSV), func(c rune) bool { return c == ',' || c == ';' || c == '\n' }) {
		if strings.ContainsAny(cell[:1], "=+-@") {
			t.Fatalf("a spreadsheet would run the cell %s", cell)
		}
	}
	if page := exported(p, HTML); strings.Contains(page, "<script") || !strings.Contains(page, "&lt;script&gt;alert(1)") {
		t.Errorf("the page is\n%s", page)
	}
	var file struct{ Entrants, Results []any }
	if check(json.Unmarshal([]byte(exported(p, JSON)), &file)); len(file.Entrants) != len(names) || len(file.Results) != 144 {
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
		for _, text := range []string{table.String() + table.Details(), exported(p, HTML), exported(p, JSON)} {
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
