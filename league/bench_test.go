//go:build cgo

package league

import (
	"fmt"
	"math"
	"math/rand/v2"
	"os"
	"strings"
	"testing"

	"github.com/sandtable/sandtable/env/games"
)

func BenchmarkTableOfAMillionGames(b *testing.B) {
	const entrants = 200
	rng := rand.New(rand.NewPCG(1, 1))
	var text strings.Builder
	text.WriteString("white,black,result\n")
	for range 1_000_000 {
		white := rng.IntN(entrants)
		black := (white + 1 + rng.IntN(entrants-1)) % entrants
		halfPoints := 0
		for range 2 {
			if rng.Float64() < 1/(1+math.Exp(float64(black-white)/50)) {
				halfPoints++
			}
		}
		fmt.Fprintf(&text, "bot %d,bot %d,%s\n", white, black, resultTexts[halfPoints])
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
				must(s.writer.Exec("PRAGMA wal_checkpoint(TRUNCATE)"))
				return float64(must(os.Stat(s.path)).Size())
			}
			before := size()
			b.ResetTimer()
			check(p.Run(b.Context(), Run{Games: b.N}))
			b.StopTimer()
			b.ReportMetric(float64(b.N)/b.Elapsed().Seconds(), "games/s")
			b.ReportMetric((size()-before)/float64(b.N), "bytes/game")
		})
	}
}
