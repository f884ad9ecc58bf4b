package agents_test

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"github.com/sandtable/sandtable/agents"
	"github.com/sandtable/sandtable/agents/nn"
	"github.com/sandtable/sandtable/env"
	"github.com/sandtable/sandtable/env/games"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func builtIn(name string) env.Game { return must(games.New().Open(name, nil)) }

func playerOf(spec string, game env.Game, dir string) *agents.Player {
	return must(agents.New(spec, game.Rules, agents.Options{Dir: dir}))
}

func writeTo(t *testing.T, dir, name string, content []byte) {
	if err := os.WriteFile(filepath.Join(dir, name), content, 0o666); err != nil {
		t.Fatal(err)
	}
}

func TestWrongSpecs(t *testing.T) {
	for spec, want := range map[string]string{
		"":                              "the agents are",
		"mtcs":                          "the agents are",
		"random:sims=1":                 "takes no options",
		"mcts:64":                       "name=value",
		"mcts:sim=64":                   `no option "sim"; it takes time, sims`,
		"mcts:sims=":                    "has no value",
		"mcts:sims=-1":                  "whole number",
		"mcts:sims=0":                   "at least 1 simulation",
		"mcts:sims=1,sims=2":            "given twice",
		"mcts:time=50":                  "a duration",
		"mcts:time=-1s":                 "a duration",
		"mcts:rollout=long":             "scripted or random",
		"neural:sims=0,time=1s":         "nothing to spend",
		"neural:model=x,threads=0":      "whole number",
		"neural:value_scale=0":          "a number from",
		"neural:search=deep":            "tree or rollouts",
		"neural:temperature=1":          "goes with sims=0",
		"neural:sims=0,temperature=nan": "a number from",
		"level6":                        "level1 to level5",
		"level3:sims=9":                 "takes no options",
	} {
		_, err := agents.New(spec, builtIn("pig").Rules, agents.Options{})
		if _, ok := errors.AsType[*agents.SpecError](err); !ok || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want a SpecError with %q", spec, err, want)
		}
	}
}

func TestWrongFiles(t *testing.T) {
	dir, pig, connect4 := t.TempDir(), builtIn("pig"), builtIn("connect4")
	writeTo(t, dir, "other.model", must(must(nn.New(connect4.Rules, nn.Shape{Trunk: 16, Entry: 16}, env.Seed{}.Rand())).Bytes()))
	writeTo(t, dir, "other.json", []byte(`{"format":"sandtable-script","version":1,"rules":"connect4"}`))
	writeTo(t, dir, "term.json", []byte(`{"format":"sandtable-script","version":1,"rules":"pig","menu":{"luck":1}}`))
	writeTo(t, dir, "newer.json", []byte(`{"format":"sandtable-script","version":2}`))
	for spec, want := range map[string]string{
		"neural:model=missing":       "missing",
		"neural:model=other.model":   "connect4",
		"scripted:script=other.json": "is for connect4",
		"mcts:script=term.json":      `weighs "luck"`,
		"scripted:script=newer.json": "format version 2",
	} {
		_, err := agents.New(spec, pig.Rules, agents.Options{Dir: dir})
		if _, wrongSpec := errors.AsType[*agents.SpecError](err); err == nil || wrongSpec || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want a failure with %q", spec, err, want)
		}
	}
}

func TestIdentityFollowsPlayAndNotSpelling(t *testing.T) {
	dir, game := t.TempDir(), builtIn("pig")
	model := must(nn.New(game.Rules, nn.Shape{Trunk: 16, Entry: 16}, env.Seed{}.Rand()))
	writeTo(t, dir, "a", must(model.Bytes()))
	model.Provenance = map[string]string{"note": "a copy"}
	writeTo(t, dir, "a, copied", must(model.Bytes()))
	model.Weights[0]++
	writeTo(t, dir, "b", must(model.Bytes()))
	seen := map[string]string{}
	for _, alike := range [][]string{
		{"random", "Random"}, {"scripted"}, {"mcts", "MCTS: Sims = 1000, rollout=scripted"}, {"mcts:sims=999"}, {"mcts:rollout=random"},
		{"mcts:time=1s", "mcts:time=1000ms"}, {"mcts:threads=2"},
		{"neural:model=a", "neural:model=a, copied,sims=64"}, {"neural:model=b"}, {"neural:model=a,sims=0"},
		{"level1"}, {"level2"}, {"level3", "neural:sims=0"}, {"level4"}, {"Level5", "neural:sims=256"},
	} {
		identity := playerOf(alike[0], game, dir).Identity
		if other, ok := seen[identity]; ok {
			t.Errorf("%q and %q are one entrant", other, alike[0])
		}
		seen[identity] = alike[0]
		if got := playerOf(alike[len(alike)-1], game, dir).Identity; got != identity {
			t.Errorf("%q are %q and %q", alike, identity, got)
		}
	}
}

// Every game ships a script and a model, and an agent's game owes nothing to its earlier ones.
func TestAgentsStartEachGameAfresh(t *testing.T) {
	for _, rules := range games.New().All() {
		game := builtIn(rules.Name)
		a, b := playerOf("mcts:sims=4", game, ""), playerOf("neural:sims=4", game, "")
		play := func(arena *agents.Arena, n int) *env.Record {
			return must(must(arena.Play(t.Context(), env.Seed{}.Deal(n), 0, true)).Referee.Record([2]string{}))
		}
		used, fresh := agents.NewArena(game, a, b), agents.NewArena(game, a, b)
		play(used, 1)
		if !reflect.DeepEqual(play(used, 2), play(fresh, 2)) {
			t.Errorf("%s: a game depends on the one before", rules.Name)
		}
	}
}

func TestStoppedAgentsAnswerWithTheirPrior(t *testing.T) {
	game := builtIn("connect4")
	view := game.Scenario.Start()
	for _, column := range []string{"6", "1", "6", "1", "6", "2"} {
		if err := view.Play(column, nil, nil); err != nil {
			t.Fatal(err)
		}
	}
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	for _, spec := range []string{"mcts:time=1h", "neural:time=1h"} {
		agent := playerOf(spec, game, "").New()
		if err := agent.Start(ctx, agents.Seating{Game: game}); err != nil {
			t.Fatal(err)
		}
		if choice := must(agent.Act(ctx, agents.Decision{View: view})); view.Text(choice.Entry) != "6" || choice.Simulations != 0 {
			t.Errorf("%s: %+v", spec, choice)
		}
	}
}

func TestTheHigherLevelsVaryTheirOpeningsAlone(t *testing.T) {
	game, err := games.New().Open("battle", nil)
	if err != nil {
		t.Fatal(err)
	}
	// ways counts the different first 16 decisions on the same dice, told that they are the opening or not.
	ways := func(spec string, opening bool) int {
		player, err := agents.New(spec, game.Rules, agents.Options{})
		if err != nil {
			t.Fatal(err)
		}
		agent, seen := player.New(), map[[16]int]bool{}
		for n := range 10 {
			if err := agent.Start(t.Context(), agents.Seating{Seed: env.Seed{}.Derive("opening", n)}); err != nil {
				t.Fatal(err)
			}
			var entries [16]int
			referee := env.NewReferee(game, env.Seed{}.Deal(0), env.Options{})
			for i := range entries {
				decision := player.Ask(referee)
				decision.Opening = decision.Opening && opening
				choice, _ := agent.Act(t.Context(), decision)
				if entries[i] = choice.Entry; referee.Step(choice.Entry) != nil {
					t.Fatalf("%s chose %d", spec, choice.Entry)
				}
			}
			seen[entries] = true
		}
		return len(seen)
	}
	if varied, bare, later := ways("level3", true), ways("neural:sims=0", true), ways("level3", false); varied < 3 || bare > 1 || later > 1 {
		t.Errorf("level3 opens in %d ways, the bare network in %d, and level3 goes on in %d", varied, bare, later)
	}
	// One simulation leaves no search, so only the noise can tell these apart.
	if varied, plain := ways("neural:sims=1,opening=varied", true), ways("neural:sims=1", true); varied < 3 || plain > 1 {
		t.Errorf("a search opens in %d ways with noise, and %d without", varied, plain)
	}
}
