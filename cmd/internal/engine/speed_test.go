package engine

import (
	"fmt"
	"testing"

	"github.com/sandtable/sandtable/env/games"
)

// BenchmarkSelfPlay times the engine's half of self-play for a network that answers at once, by the leaf.
func BenchmarkSelfPlay(b *testing.B) {
	for _, game := range []string{"battle", "evolution"} {
		for _, envs := range []int{1, 64} {
			b.Run(fmt.Sprint(game, "/", envs), func(b *testing.B) {
				s := &server{catalogue: games.New(), setting: setting{ctx: b.Context()}}
				must(s.open(options{Game: game, Workers: 1}))
				s.beginSelfPlay(selfPlayOptions{Envs: envs, Simulations: 16, Batch: 256, Lambda: 0.8}, new("1"))
				b.Cleanup(s.close)
				for p, leaves := s.selfPlay, 0; leaves < b.N; leaves += len(p.leaves) {
					must(p.goOn(make([]float32, entriesOf(p.leaves)+len(p.leaves))))
				}
			})
		}
	}
}
