package games_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/sandtable/sandtable/agents"
	"github.com/sandtable/sandtable/env"
	"github.com/sandtable/sandtable/env/envtest"
	"github.com/sandtable/sandtable/env/games"
)

func wildGames(t testing.TB) (all []env.Game) {
	for _, rules := range builtIn.All() {
		if slices.Contains(games.Scenarios(rules), "wild") {
			game, err := builtIn.Open(rules.Name+"/wild", nil)
			must(t, err)
			all = append(all, game)
		}
	}
	return all
}

func TestAWildScenarioFieldsGivenArmiesAndLoadsBack(t *testing.T) {
	game, err := builtIn.Open("evolution/wild", []string{"militia", "heavy"})
	must(t, err)
	text, err := game.Scenario.MarshalJSON()
	must(t, err)
	again, err := builtIn.Load(env.File{Name: "again", Text: text}, nil)
	must(t, err)
	named, err := builtIn.Load(env.File{Name: "named", Text: []byte("rules: evolution\nname: Wild\nWild: yes\narmies: [militia, heavy]")}, nil)
	must(t, err)
	tables := map[string]bool{}
	for n := range 5 {
		var drawn []string
		for _, g := range []env.Game{game, again, named} {
			scenario := g.Scenario.Draw(env.ParseSeed(fmt.Sprint(n)).Rand())
			if armies := scenario.Info().Armies; armies != [2]string{"Militia", "Heavy"} {
				t.Fatalf("the armies are %v", armies)
			}
			text, _ := scenario.MarshalJSON()
			drawn = append(drawn, string(text))
		}
		if len(slices.Compact(drawn)) != 1 {
			t.Errorf("seed %d draws different scenarios", n)
		}
		tables[drawn[0]] = true
	}
	if len(tables) != 5 {
		t.Errorf("five seeds draw %d scenarios", len(tables))
	}
	for text, want := range map[string]string{"wild: false": "leave it out", "wild: true\nturns: 3": `unknown key "turns"`} {
		_, err := builtIn.Load(env.File{Name: "bad", Text: []byte("rules: evolution\n" + text)}, nil)
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q gives %v", text, err)
		}
	}
}

// This draw fills a zone, and has a wood there that comes between a leader and its models.
func TestACrowdedDrawLoadsBack(t *testing.T) {
	game, err := builtIn.Open("evolution/wild", nil)
	must(t, err)
	deal := env.ParseSeed("evolution/wild34").Derive("playout", 16).Deal(0)
	text, err := game.Scenario.Draw(deal.Setup.Rand()).MarshalJSON()
	must(t, err)
	_, err = builtIn.Load(env.File{Name: "drawn", Text: text}, nil)
	must(t, err)
}

// BenchmarkWildContract checks the contract on another draw in each iteration.
func BenchmarkWildContract(b *testing.B) {
	for _, game := range wildGames(b) {
		b.Run(game.Rules.Name, func(b *testing.B) {
			// Some of what is checked is pooled over the playouts, so they are made in one call.
			must(b, envtest.Check(b.N, game))
		})
	}
}

// BenchmarkWildContests plays a draw 20 times between scripted agents in each iteration, and
// gives the share of draws in which the weaker side wins one game in five or more.
func BenchmarkWildContests(b *testing.B) {
	const plays = 20
	for _, game := range wildGames(b) {
		b.Run(game.Rules.Name, func(b *testing.B) {
			player, err := agents.New("scripted", game.Rules, agents.Options{})
			must(b, err)
			agent, contests, draws := player.New(), 0, 0
			for ; b.Loop(); draws++ {
				seed, drawn := env.ParseSeed("contests").Derive("draw", draws), game
				drawn.Scenario = game.Scenario.Draw(seed.Rand())
				var wins [2]int
				for n := range plays {
					for seat, score := range playOut(b, drawn, seed.Deal(n), agent).Scores {
						wins[seat] += int(score)
					}
				}
				if 5*min(wins[0], wins[1]) >= plays {
					contests++
				}
			}
			b.ReportMetric(100*float64(contests)/float64(draws), "%contests")
		})
	}
}

// playOut has an agent that keeps nothing between decisions play both seats.
func playOut(b *testing.B, game env.Game, deal env.Deal, agent agents.Agent) env.Result {
	referee := env.NewReferee(game, deal, env.Options{})
	must(b, agent.Start(b.Context(), agents.Seating{Game: referee.Game(), Seed: deal.Agents[0]}))
	for referee.Seat() != env.Nobody {
		choice, err := agent.Act(b.Context(), agents.Decision{View: referee.View(referee.Seat())})
		must(b, err)
		must(b, referee.Step(choice.Entry))
	}
	return referee.Result()
}
