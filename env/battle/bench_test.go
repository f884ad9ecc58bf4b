package battle_test

import (
	"testing"

	"github.com/sandtable/sandtable/agents"
	"github.com/sandtable/sandtable/env"
	"github.com/sandtable/sandtable/env/games"
)

// A script is the deal of a game between scripted agents, and the entries that they chose.
type script struct {
	deal    env.Deal
	entries []int
}

func scriptedGames(b *testing.B, game env.Game, n int) []script {
	player, err := agents.New("scripted", game.Rules, agents.Options{})
	if err != nil {
		b.Fatal(err)
	}
	agent, scripts := player.New(), make([]script, n)
	for i := range scripts {
		scripts[i].deal = env.ParseSeed("bench").Deal(i)
		for r := env.NewReferee(game, scripts[i].deal, env.Options{}); r.Seat() != env.Nobody; {
			choice, err := agent.Act(b.Context(), agents.Decision{View: r.View(r.Seat())})
			if err != nil || r.Step(choice.Entry) != nil {
				b.Fatal("the scripted agent fails: ", err)
			}
			scripts[i].entries = append(scripts[i].entries, choice.Entry)
		}
	}
	return scripts
}

// BenchmarkDecision times a decision with a real choice, its menu included, and
// what an agent asks for besides. Setting a game up is not timed.
func BenchmarkDecision(b *testing.B) {
	game := open(b, games.New(), "battle")
	scripts := scriptedGames(b, game, 40)
	var obs env.Observation
	var rows []float32
	for _, c := range []struct {
		name string
		ask  func(*env.Referee)
	}{
		{"menu", func(*env.Referee) {}},
		{"observation", func(r *env.Referee) { r.View(r.Seat()).Observe(&obs) }},
		{"terms", func(r *env.Referee) { rows = r.View(r.Seat()).(env.Scripter).MenuTerms(rows[:0]) }},
	} {
		b.Run(c.name, func(b *testing.B) {
			b.ReportAllocs()
			var r *env.Referee
			var entries []int
			for n := 0; b.Loop(); entries = entries[1:] {
				if len(entries) == 0 {
					b.StopTimer()
					next := scripts[n%len(scripts)]
					r, entries, n = env.NewReferee(game, next.deal, env.Options{}), next.entries, n+1
					b.StartTimer()
				}
				if c.ask(r); r.Step(entries[0]) != nil {
					b.Fatal("a game does not repeat")
				}
			}
		})
	}
}

func BenchmarkSetUp(b *testing.B) {
	game, rng := open(b, games.New(), "battle"), env.Seed{}.Rand()
	for b.Loop() {
		game.Scenario.Draw(rng).Start()
	}
}
