//go:build cgo

package store_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/sandtable/sandtable/league"
	"github.com/sandtable/sandtable/league/report"
	"github.com/sandtable/sandtable/league/results"
	"github.com/sandtable/sandtable/league/store"
)

// sheet writes games such as "ab1", in which a has white and takes 1 half-point, as CSV.
// What follows the third letter is the date.
func sheet(games string) string {
	text := "white,black,result,date\n"
	for game := range strings.FieldsSeq(games) {
		text += fmt.Sprintf("%c,%c,%s,%s\n", game[0], game[1], results.Texts[game[2]-'0'], game[3:])
	}
	return text
}

// archive writes them as PGN, with what follows the third letter as the round and the moves.
func archive(games string) (text string) {
	for game := range strings.FieldsSeq(games) {
		text += fmt.Sprintf("[Round %q]\n[White %q]\n[Black %q]\n\n1. a%[1]s %[4]s\n\n",
			game[3:], game[:1], game[1:2], results.Texts[game[2]-'0'])
	}
	return text
}

func figures(p *store.Pool) (rows []string) {
	for _, row := range must(p.Table(report.MeanAnchor)).Entrants {
		rows = append(rows, fmt.Sprintf("%s %.2f %.2f %v", row.Name, row.Elo+1000, row.Error, row.Tally))
	}
	slices.Sort(rows)
	return rows
}

func TestFilesThatOverlapGiveThePoolOfTheirUnion(t *testing.T) {
	for name, c := range map[string]struct {
		write func(string) string
		// files are imported in turn, each under a name of its own, and must give the same as whole.
		files   []string
		whole   string
		reading store.Reading
	}{
		"grown, with equal rows":     {sheet, []string{"ab2 ab2 ab2", "ab2 ab2 ab2 ba1 ab2"}, "ab2 ab2 ab2 ba1 ab2", ""},
		"grown at the top":           {sheet, []string{"ab2 bc1 ca0", "cb2 ab2 bc1 ca0"}, "cb2 ab2 bc1 ca0", ""},
		"grown in the middle, twice": {sheet, []string{"ab2 bc1 ca0", "ab2 cd2 bc1 ca0", "ab2 cd2 bc1 ca0 da1"}, "ab2 cd2 bc1 ca0 da1", ""},
		"an older copy":              {sheet, []string{"ab2 ba1 ab0 ba0", "ab2 ba1"}, "ab2 ba1 ab0 ba0", ""},
		"another week":               {sheet, []string{"ab2 ba1", "ab2 ba0 ab2 ba1 ab0 ba0"}, "ab2 ba1 ab2 ba0 ab2 ba1 ab0 ba0", ""},
		"weeks joined":               {sheet, []string{"ab2 ba1", "bc0 cb0 ac1", "ab2 ba1 bc0 cb0 ac1 cd1"}, "ab2 ba1 bc0 cb0 ac1 cd1", ""},
		"the same again, as new":     {sheet, []string{"ab2 ba1", "ab2 ba1"}, "ab2 ba1 ab2 ba1", store.AsNew},
		"corrected, as an update":    {sheet, []string{"ab2 ba1 ax0 ba0", "ab2 ba1 ab1 ba0"}, "ab2 ba1 ab1 ba0", store.AsUpdate},
		"other dates":                {sheet, []string{"ab2Mon ba1Mon", "ab2Tue ba1Tue"}, "ab2Mon ba1Mon ab2Tue ba1Tue", ""},
		"a window of dates":          {sheet, []string{"ab2Mon bc1Tue", "bc1Tue bc1Tue ca0Wed"}, "ab2Mon bc1Tue bc1Tue ca0Wed", ""},
		"other moves":                {archive, []string{"ab21 ba11", "ab22 ba12"}, "ab21 ba11 ab22 ba12", ""},
		"a corrected result":         {archive, []string{"ab21 ba11 ab02", "ab21 ba11 ab12"}, "ab21 ba11 ab12", ""},
		"cut between pairs' games":   {archive, []string{"ab21 ba22 ab03", "ab21 ba22 ab03 ba01 ab22 ba13"}, "ab21 ba22 ab03 ba01 ab22 ba13", ""},
	} {
		s := newLeague(t)
		for i, games := range c.files {
			must(importInto(s, "parts", fmt.Sprint(i), c.write(games), c.reading))
		}
		must(importInto(s, "whole", "", c.write(c.whole), ""))
		if got, want := figures(must(s.FindPool("parts"))), figures(must(s.FindPool("whole"))); !slices.Equal(got, want) {
			t.Errorf("%s: got %q, want %q", name, got, want)
		}
	}
}

func TestAFileThatCouldBeEitherIsRefused(t *testing.T) {
	for before, after := range map[string]string{
		"ab2 ba1 ab0 ba0": "ab2 ba1 ab1 ba0",
		"ab2 bc1 ca0 cd1": "ab2 bc1 cd1 da0 ca0 db2",
		"ab2Mon ba1Mon":   "ab2Mon cd0Mon ba0Mon",
	} {
		p := importText(t, sheet(before))
		_, err := importInto(p.Store(), "results", "first", sheet(after), "")
		wantError(t, err, "line 4 of first")
		if games := must(p.Table("")).Games; games != len(strings.Fields(before)) {
			t.Errorf("%s: the pool has %d games", after, games)
		}
	}
}

func TestUnknownSeatsStayUnknown(t *testing.T) {
	p := importText(t, "Winner;Loser;Draw\na;b;\nb;a;\na;b;\nb;c;yes\n")
	for _, pool := range []*store.Pool{p, importText(t, exported(p, store.CSV)), importText(t, exported(p, store.PGN))} {
		table := must(pool.Table(""))
		a, _ := table.Standing("a")
		c, _ := table.Standing("c")
		if table.Games != 4 || a.Wins != 2 || c.Draws != 1 || table.Balance.Seats[0].Games != 0 || strings.Contains(table.Details(), "Seat") {
			t.Errorf("%v%s", table, table.Details())
		}
	}
}

// asVersion1 takes a league back to how the first release stored it, and opens it again.
func asVersion1(t *testing.T, s *store.Store) *store.Store {
	must(s.Writer().Exec(`DROP TABLE fingerprints; DROP TABLE imports; CREATE TABLE imports (pool, hash);
		ALTER TABLE meetings DROP repeats; ALTER TABLE meetings DROP twins;
		ALTER TABLE games DROP occasion; ALTER TABLE games DROP seats_unknown;
		DROP VIEW struck_entrants; DROP TABLE struck; DROP TABLE knockouts; DROP TABLE logs; DROP TABLE submissions;
		DROP TABLE authors; DROP TABLE copies; DROP TABLE bots; DROP INDEX games_in_seat0; DROP INDEX games_in_seat1;
		DROP INDEX knockout_games; ALTER TABLE games DROP knockout; PRAGMA user_version = 1`))
	again := must(store.Open(s.Path()))
	t.Cleanup(func() { check(again.Close()) })
	return again
}

func TestAnOlderLeagueKnowsItsImportsAndRepeats(t *testing.T) {
	s := newLeague(t, "scripted", "neural:sims=0")
	must(importInto(s, "club", "1", archive("ab21 ba11 ab02"), ""))
	must(importInto(s, "club", "2", archive("cd23 dc13"), ""))
	check(play(t.Context(), poolOf(s, "connect4/empty-board"), league.Run{Games: 10}))
	s = asVersion1(t, s)
	if count := must(importInto(s, "club", "2", archive("cd23 dc13"), "")); count != (store.Imported{Known: 2}) {
		t.Errorf("the second file again gives %+v", count)
	}
	if count := must(importInto(s, "club", "3", archive("ab21 ba11 ab02 cd23 dc13 ac24"), "")); count != (store.Imported{Known: 5, Added: 1}) {
		t.Errorf("both with a game more give %+v", count)
	}
	p := poolOf(s, "connect4/empty-board")
	check(play(t.Context(), p, league.Run{Games: 14}))
	if table := must(p.Table("")); table.DistinctGames != 2 {
		t.Error(table)
	}
}
