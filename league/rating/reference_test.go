package rating

import (
	"encoding/csv"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"testing"
)

// A row is a line of a reference file, by the names of its columns.
type row map[string]string

func (r row) number(t *testing.T, column string) float64 {
	t.Helper()
	x, err := strconv.ParseFloat(r[column], 64)
	if err != nil {
		t.Fatal(err)
	}
	return x
}

func (r row) pairs(t *testing.T) (p Pairs) {
	for i, column := range []string{"LL", "LD", "WL_DD", "WD", "WW"} {
		p[i] = int(r.number(t, column))
	}
	return p
}

// near checks a figure to within 1%, or the rounding of a column with two decimals.
func (r row) near(t *testing.T, column string, got float64) {
	t.Helper()
	if r[column] == "" {
		return
	}
	want := r.number(t, column)
	t.Logf("%s: %s is %.4f, for %v", r["case"], column, got, want)
	if !(math.Abs(got-want) <= max(0.01*math.Abs(want), 0.005)) {
		t.Errorf("%s: %s is %v, want %v", r["case"], column, got, want)
	}
}

func reference(t *testing.T, name string) []row {
	folder := os.Getenv("SANDTABLE_REFERENCE")
	if folder == "" {
		t.Skip("SANDTABLE_REFERENCE does not name the folder of reference data")
	}
	file, err := os.Open(filepath.Join(folder, name))
	if err != nil {
		t.Fatal(err)
	}
	defer file.Close()
	lines, err := csv.NewReader(file).ReadAll()
	if err != nil || len(lines) < 2 {
		t.Fatalf("%s has %d lines: %v", name, len(lines), err)
	}
	rows := make([]row, len(lines)-1)
	for i, cells := range lines[1:] {
		rows[i] = row{}
		for j, column := range lines[0] {
			rows[i][column] = cells[j]
		}
	}
	return rows
}

func TestReferenceRatingsMatchOrdo(t *testing.T) {
	ordo := reference(t, "tcec-ordo.csv")
	place := func(name string) int { return slices.IndexFunc(ordo, func(r row) bool { return r["PLAYER"] == name }) }
	var meetings []Meeting
	for _, game := range reference(t, "tcec-games.csv") {
		m := Meeting{A: place(game["white"]), B: place(game["black"])}
		m.Singles[slices.Index([]string{"0-1", "1/2-1/2", "1-0"}, game["result"])]++
		meetings = append(meetings, m)
	}
	worst := 0.0
	for i, elo := range Fit(len(ordo), meetings, Mean).Elo {
		worst = max(worst, math.Abs(elo.Value-ordo[i].number(t, "RATING")))
	}
	t.Logf("the largest difference from Ordo is %.3f Elo", worst)
	if !(worst <= 1) {
		t.Error("it should be at most 1")
	}
}

func TestReferenceLLRs(t *testing.T) {
	for _, r := range reference(t, "sprt.csv") {
		test := SPRT{Elo0: r.number(t, "elo0"), Elo1: r.number(t, "elo1"), Normalised: r["model"] != "logistic"}
		pairs := r.pairs(t)
		r.near(t, "llr_fastchess_test", test.LLR(pairs))
		r.near(t, "llr_fishtest_run", test.LLR(pairs))
		r.near(t, "elo_fishtest_run", (Sample{Pairs: pairs}).Elo().Value)
		r.near(t, "elo95_fishtest_run", (Sample{Pairs: pairs}).Elo().Error)
	}
}

func TestReferencePairElos(t *testing.T) {
	for _, r := range reference(t, "pair-elo.csv") {
		pairs := r.pairs(t)
		r.near(t, "elo_fastchess_test", (Sample{Pairs: pairs}).Elo().Value)
		r.near(t, "elo95_fastchess_test", (Sample{Pairs: pairs}).Elo().Error)
		r.near(t, "nelo_fastchess_test", (Sample{Pairs: pairs}).NormalisedElo().Value)
		r.near(t, "nelo95_fastchess_test", (Sample{Pairs: pairs}).NormalisedElo().Error)
		r.near(t, "los_pct_fastchess_test", 100*(Sample{Pairs: pairs}).Superiority())
	}
}
