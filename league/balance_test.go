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
)

func playBalance(game env.Game, spec string, games, workers int) *BalanceReport {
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
	if first := r.Seats[0]; math.Abs(first.Score-6.0/7) > 1.5*first.ScoreError || math.Abs(first.ScoreError-0.0153) > 0.001 ||
		r.Verdict != Unfair || !strings.HasPrefix(r.Summary, "Unfair: seat 0 scores") || len(r.Armies)+len(r.Units) > 0 {
		t.Error(r)
	}
}

func TestAFewLopsidedGamesAreNotUnfair(t *testing.T) {
	even := Tally{}.plus(Tally{Wins: 10, Losses: 10})
	var r BalanceReport
	r.conclude(Breakdown{Seats: [2]Tally{even, even}, Armies: map[string]Tally{
		"a": Tally{}.plus(Tally{Wins: 1, Losses: 6}), "b": even, "c": even,
	}})
	if r.Verdict != Unclear {
		t.Error(r.Summary)
	}
}

func TestVerdicts(t *testing.T) {
	tally := func(wins, losses int) Tally { return Tally{}.plus(Tally{Wins: wins, Losses: losses}) }
	for _, c := range []struct {
		wins, losses int
		armies       map[string]Tally
		want         string
	}{
		{510, 490, nil, "Fair"},
		{5300, 4700, nil, "Fair"},
		{540, 460, nil, "Unclear"},
		{2, 0, nil, "Unclear"},
		{430, 570, nil, "Unfair: seat 1 scores 57.0% ± 3.1%."},
		{500, 500, map[string]Tally{"a": tally(400, 600), "b": tally(600, 400)}, "Unfair: b scores 60.0% ± 3.0%."},
		// Alone, 61 wins in 100 would be uneven.
		{500, 500, map[string]Tally{"a": tally(61, 39), "b": tally(45, 55), "c": tally(44, 56)}, "Fair"},
	} {
		var r BalanceReport
		r.conclude(Breakdown{Seats: [2]Tally{tally(c.wins, c.losses), tally(c.losses, c.wins)}, Armies: c.armies})
		if !strings.HasPrefix(r.Summary, c.want) || !strings.HasPrefix(strings.ToLower(c.want), string(r.Verdict)) {
			t.Errorf("%+v: %s, %s", c, r.Verdict, r.Summary)
		}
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
	want := []UnitReport{{"seat 0", "rifles", 10, 6, 5, 7.5}, {"seat 1", "tank", 40, 3, 10, 30}}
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
