package evolution_test

import (
	"regexp"
	"testing"

	"github.com/sandtable/sandtable/agents"
	"github.com/sandtable/sandtable/env"
	"github.com/sandtable/sandtable/env/envtest"
	"github.com/sandtable/sandtable/env/games"
)

var ruleSets = []string{"evolution", "world-at-war"}

func open(t testing.TB, catalogue *games.Catalogue, name string) env.Game {
	t.Helper()
	game, err := catalogue.Open(name, nil)
	if err != nil {
		t.Fatal(err)
	}
	return game
}

// shortened returns a game's scenario with two turns, as the checker takes about a second for eight.
func shortened(t *testing.T, game env.Game) env.Scenario {
	text, _ := game.Scenario.MarshalJSON()
	text = regexp.MustCompile(`"turns":\d+`).ReplaceAll(text, []byte(`"turns":2`))
	scenario, err := game.Rules.Load(env.Source{File: env.File{Name: game.Name, Text: text}})
	if err != nil {
		t.Fatal(err)
	}
	return scenario
}

func TestEveryScenarioKeepsTheContract(t *testing.T) {
	catalogue := games.New()
	for _, name := range ruleSets {
		var all []env.Game
		for _, scenario := range games.Scenarios(open(t, catalogue, name).Rules) {
			game := open(t, catalogue, name+"/"+scenario)
			if warnings := game.Scenario.Info().Warnings; len(warnings) > 0 {
				t.Errorf("%s: %v", game.Name, warnings)
			}
			if scenario != "default" {
				game.Scenario = shortened(t, game)
			}
			all = append(all, game)
		}
		if err := envtest.Check(1, all...); err != nil {
			t.Error(err)
		}
	}
}

// A playthrough is a game between scripted agents: its deal, and the entries that they chose.
type playthrough struct {
	deal    env.Deal
	entries []int
}

func playScripted(b *testing.B, game env.Game, count int) (all []playthrough) {
	player, err := agents.New("scripted", game.Rules, agents.Options{})
	if err != nil {
		b.Fatal(err)
	}
	agent := player.New()
	for n := range count {
		p := playthrough{deal: env.ParseSeed("benchmark").Deal(n)}
		referee := env.NewReferee(game, p.deal, env.Options{})
		if err := agent.Start(b.Context(), agents.Seating{Game: referee.Game()}); err != nil {
			b.Fatal(err)
		}
		for referee.Seat() != env.Nobody {
			choice, err := agent.Act(b.Context(), agents.Decision{View: referee.View(referee.Seat())})
			if err != nil || referee.Step(choice.Entry) != nil {
				b.Fatal("the scripted agent fails", err)
			}
			p.entries = append(p.entries, choice.Entry)
		}
		all = append(all, p)
	}
	return all
}

// BenchmarkDecision times a decision with a real choice, with its menu and its
// share of the set-up, and what an agent may ask for besides.
func BenchmarkDecision(b *testing.B) {
	var obs env.Observation
	var values []float32
	asks := []struct {
		name string
		ask  func(env.State)
	}{
		{"menu", func(env.State) {}},
		{"observation", func(s env.State) { s.Observe(&obs) }},
		{"terms", func(s env.State) { values = s.(env.Scripter).MenuTerms(values[:0]) }},
		{"evaluation", func(s env.State) { values = s.(env.Scripter).EvaluationTerms(values[:0]) }},
	}
	for _, name := range ruleSets {
		game := open(b, games.New(), name)
		played := playScripted(b, game, 30)
		for _, a := range asks {
			b.Run(name+"/"+a.name, func(b *testing.B) {
				var referee *env.Referee
				var entries []int
				for n := 0; b.Loop(); entries = entries[1:] {
					if len(entries) == 0 {
						next := played[n%len(played)]
						referee, entries, n = env.NewReferee(game, next.deal, env.Options{}), next.entries, n+1
					}
					if a.ask(referee.View(referee.Seat())); referee.Step(entries[0]) != nil {
						b.Fatal("a game does not repeat")
					}
				}
			})
		}
	}
}
