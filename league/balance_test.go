package league

import (
	"context"
	"math"
	"math/rand/v2"
	"reflect"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/sandtable/sandtable/agents"
	"github.com/sandtable/sandtable/env"
	"github.com/sandtable/sandtable/env/games"
	"github.com/sandtable/sandtable/league/report"
)

func playBalance(game env.Game, spec string, games, workers int) *report.Balance {
	b := Balance{Game: game, Player: must(agents.New(spec, game.Rules, agents.Options{})), Games: games, Workers: workers}
	return must(b.Play(context.Background()))
}

func TestBalanceFindsAKnownScore(t *testing.T) {
	// In Pig to 2, the first to roll anything but a 1 wins: seat 0 does so 6 times in 7.
	game := must(games.New().Load(env.File{Name: "two.yaml", Text: []byte("rules: pig\ngoal: 2\n")}, nil))
	always := Balance{Game: game, Games: 2000, Player: &agents.Player{New: func() agents.Agent {
		return stub{fault: func() error { return nil }, alive: new(atomic.Int32)}
	}}}
	r := must(always.Play(t.Context()))
	if first := r.Seats[0]; math.Abs(first.Score-6.0/7) > 1.5*first.ScoreError || math.Abs(first.ScoreError-0.016) > 0.002 ||
		r.Verdict != report.Unfair || !strings.HasPrefix(r.Summary, "Unfair: seat 0 scores") || len(r.Armies)+len(r.Units) > 0 {
		t.Error(r)
	}
}

// A skirmish is another game with three units, whose first step does all the harm.
type skirmish struct{ env.Scenario }

func (s skirmish) Draw(*rand.Rand) env.Scenario { return s }
func (s skirmish) Start() env.State             { return &skirmishing{State: s.Scenario.Start()} }

type skirmishing struct {
	env.State
	fought bool
}

func (s *skirmishing) Units() []env.Unit {
	return []env.Unit{{Seat: 0, Name: "rifles", Points: 10}, {Seat: 0, Name: "rifles", Points: 10}, {Seat: 1, Name: "tank", Points: 40}}
}

func (s *skirmishing) Play(action string, dice env.Dice, log *env.Log) error {
	if !s.fought {
		s.fought, log.Harm = true, append(log.Harm, env.Harm{By: 0, On: 2, Share: 0.25}, env.Harm{By: -1, On: 2, Share: 0.5},
			env.Harm{By: 2, On: 0, Share: 1}, env.Harm{By: 0, On: 1, Share: 0.5})
	}
	return s.State.Play(action, dice, log)
}

func TestUnitsAreCreditedWithHarmToTheEnemy(t *testing.T) {
	game := openGame("pig")
	rules, fight := *game.Rules, skirmish{game.Scenario}
	rules.Load = func(env.Source) (env.Scenario, error) { return fight, nil }
	got := playBalance(env.Game{Rules: &rules, Scenario: fight}, "random", 3, 1).Units
	want := []report.Unit{
		{Army: "seat 0", Name: "rifles", Cost: 10, Fielded: 6, Dealt: 5, Took: 7.5},
		{Army: "seat 1", Name: "tank", Cost: 40, Fielded: 3, Dealt: 10, Took: 30},
	}
	if !reflect.DeepEqual(got, want) {
		t.Errorf("got %+v, want %+v", got, want)
	}
}

func TestBalanceOfEveryGame(t *testing.T) {
	for _, rules := range games.New().All() {
		game := openGame(rules.Name)
		r := playBalance(game, "scripted", 4, 1)
		if !reflect.DeepEqual(r, playBalance(game, "scripted", 4, 3)) {
			t.Errorf("%s: the report depends on the workers", rules.Name)
		}
		var dealt, took float64
		for _, u := range r.Units {
			dealt, took = dealt+u.Dealt*float64(u.Fielded), took+u.Took*float64(u.Fielded)
		}
		_, mustered := game.Scenario.Draw(env.Seed{}.Rand()).Start().(env.Mustered)
		if r.Games != 4 || mustered != (dealt > 0) || dealt > took+1e-6 {
			t.Errorf("%s: its units dealt %v and took %v\n%v", rules.Name, dealt, took, r)
		}
	}
}

func TestOneGameOverAndOverShowsNoUnfairness(t *testing.T) {
	r := playBalance(openGame("connect4/empty-board"), "scripted", 300, 2)
	if r.DistinctGames != 1 || r.Verdict != report.Unclear || r.Seats[0].ScoreError < 0.39 || !strings.Contains(r.Summary, "only 1 of") {
		t.Error(r)
	}
}
