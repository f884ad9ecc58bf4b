package train

import (
	"testing"

	"github.com/sandtable/sandtable/env/games"
)

// BenchmarkRun trains each game for b.N games with its own settings, on one worker. It is for profiles.
func BenchmarkRun(b *testing.B) {
	for _, rules := range games.New().All() {
		b.Run(rules.Name, func(b *testing.B) {
			game, err := games.New().Open(rules.Name, nil)
			if err != nil {
				b.Fatal(err)
			}
			status, err := Run(b.Context(), Settings{Game: game, Dir: b.TempDir(), Games: b.N, Workers: 1, Seed: "1"})
			if err != nil {
				b.Fatal(err)
			}
			b.ReportMetric(float64(status.Samples)/float64(b.N), "decisions/op")
		})
	}
}
