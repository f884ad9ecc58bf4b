package search_test

import (
	"testing"
	"time"

	"gonum.org/v1/gonum/floats"

	"github.com/sandtable/sandtable/agents"
	"github.com/sandtable/sandtable/env"
	"github.com/sandtable/sandtable/env/games"
)

// BenchmarkGame has an agent search each decision of one scripted game in turn, so that it
// keeps what it would in play. It adds up each decision's quickest time, which other work spoils least.
func BenchmarkGame(b *testing.B) {
	for _, spec := range []string{"neural:sims=64", "neural:sims=256", "neural:sims=256,threads=2"} {
		for _, rules := range games.New().All() {
			b.Run(spec+"/"+rules.Name, func(b *testing.B) { searchGame(b, spec, rules.Name) })
		}
	}
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func searchGame(b *testing.B, spec, name string) {
	game := must(games.New().Open(name, nil))
	start := func(spec string) agents.Agent {
		agent := must(agents.New(spec, game.Rules, agents.Options{})).New()
		return must(agent, agent.Start(b.Context(), agents.Seating{Game: game}))
	}
	var views []env.State
	script, referee := start("scripted"), env.NewReferee(game, env.Seed{}.Deal(0), env.Options{})
	for referee.Seat() != env.Nobody {
		view := referee.View(referee.Seat()).Copy(nil)
		views = append(views, view)
		must(0, referee.Step(must(script.Act(b.Context(), agents.Decision{View: view})).Entry))
	}
	agent, quickest, simulations := start(spec), make([]float64, len(views)), 0
	for round := 0; b.Loop(); round++ {
		simulations = 0
		must(0, agent.Start(b.Context(), agents.Seating{Game: game}))
		for i, view := range views {
			begun := time.Now()
			simulations += must(agent.Act(b.Context(), agents.Decision{View: view})).Simulations
			if took := float64(time.Since(begun)); round == 0 || took < quickest[i] {
				quickest[i] = took
			}
		}
	}
	b.ReportMetric(floats.Sum(quickest)/float64(simulations), "ns/simulation")
}
