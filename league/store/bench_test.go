//go:build cgo

package store_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"os"
	"strings"
	"testing"

	"github.com/sandtable/sandtable/env/games"
	"github.com/sandtable/sandtable/league"
	"github.com/sandtable/sandtable/league/results"
)

func BenchmarkTableOfAMillionGames(b *testing.B)   { benchmarkTable(b, 1_000_000, 200) }
func BenchmarkTableOfTheMostEntrants(b *testing.B) { benchmarkTable(b, 100_000, 2000) }

func benchmarkTable(b *testing.B, games, entrants int) {
	rng := rand.New(rand.NewPCG(1, 1))
	var text strings.Builder
	text.WriteString("white,black,result\n")
	for range games {
		white := rng.IntN(entrants)
		black := (white + 1 + rng.IntN(entrants-1)) % entrants
		halfPoints := 0
		for range 2 {
			if rng.Float64() < 1/(1+math.Exp(4*float64(black-white)/float64(entrants))) {
				halfPoints++
			}
		}
		fmt.Fprintf(&text, "bot %d,bot %d,%s\n", white, black, results.Texts[halfPoints])
	}
	p := importText(b, text.String())
	b.ReportAllocs()
	for b.Loop() {
		must(p.Table(""))
	}
}

// BenchmarkStore plays and stores b.N games of each rule set, and gives what each adds to the file.
func BenchmarkStore(b *testing.B) {
	for _, rules := range games.New().All() {
		b.Run(rules.Name, func(b *testing.B) {
			s := newLeague(b, "scripted", "scripted")
			p := poolOf(s, rules.Name)
			size := func() float64 {
				must(s.Writer().Exec("PRAGMA wal_checkpoint(TRUNCATE)"))
				return float64(must(os.Stat(s.Path())).Size())
			}
			before := size()
			b.ResetTimer()
			check(play(b.Context(), p, league.Run{Games: b.N}))
			b.StopTimer()
			b.ReportMetric(float64(b.N)/b.Elapsed().Seconds(), "games/s")
			b.ReportMetric((size()-before)/float64(b.N), "bytes/game")
		})
	}
}
