package acw_test

import (
	"flag"
	"testing"

	"github.com/sandtable/sandtable/agents"
	"github.com/sandtable/sandtable/env"
	"github.com/sandtable/sandtable/env/envtest"
)

var wildDraws = flag.Int("wild", 2, "how many wild scenarios to check against the contract")

func TestWildScenariosKeepTheContract(t *testing.T) {
	if err := envtest.Check(*wildDraws, open(t, "acw/wild")); err != nil {
		t.Error(err)
	}
}

// BenchmarkWildContests reports the share of wild scenarios in which the weaker side wins a game in five or more.
//
//	go test ./env/acw -run - -bench WildContests -benchtime 150x
func BenchmarkWildContests(b *testing.B) {
	const gamesEach = 20
	game, seed := open(b, "acw/wild"), env.ParseSeed("wild contests")
	player, err := agents.New("scripted", game.Rules, agents.Options{})
	if err != nil {
		b.Fatal(err)
	}
	contests := 0
	for n := 0; b.Loop(); n++ {
		drawn := game
		drawn.Scenario = game.Scenario.Draw(seed.Derive("scenario", n).Rand())
		arena, wins := agents.NewArena(drawn, player, player), [2]int{}
		for k := range gamesEach {
			outcome, err := arena.Play(b.Context(), seed.Deal(n*gamesEach+k), 0, false)
			if err != nil {
				b.Fatal(err)
			}
			for seat, score := range outcome.Referee.Result().Scores {
				if score == 1 {
					wins[seat]++
				}
			}
		}
		arena.Close()
		if 5*min(wins[0], wins[1]) >= gamesEach {
			contests++
		}
	}
	b.ReportMetric(100*float64(contests)/float64(b.N), "%contests")
}
