package position

import (
	"strings"
	"testing"
	"testing/fstest"

	"github.com/sandtable/sandtable/agents"
	"github.com/sandtable/sandtable/env"
	"github.com/sandtable/sandtable/env/games"
)

// Reading a position plays its steps, and checks that its menu has right and wrong answers.
func TestEveryWargameShipsItsTactics(t *testing.T) {
	for _, rules := range games.New().All() {
		if tactics, err := Tactics(rules); err != nil || rules.LoadArmy != nil && len(tactics) < 10 {
			t.Errorf("%s has %d positions: %v", rules.Name, len(tactics), err)
		}
	}
}

func connectFourWith(t *testing.T, tactic string) *env.Rules {
	t.Helper()
	rules, err := games.New().Rules("connect4")
	if err != nil {
		t.Fatal(err)
	}
	own := *rules
	own.Files = fstest.MapFS{"tactics/win.yaml": {Data: []byte("%YAML 1.2\n---\nscenario: {rules: connect4}\nsteps: [1, 2, 1, 2, 1, 3]\n" + tactic)}}
	return &own
}

func TestSearchFindsTheRightAnswer(t *testing.T) {
	rules := connectFourWith(t, "version: 1\nright: ['1']")
	tactics, err := Tactics(rules)
	if err != nil {
		t.Fatal(err)
	}
	player, err := agents.New("mcts:rollout=random", rules, agents.Options{})
	if err != nil {
		t.Fatal(err)
	}
	action, err := tactics[0].Ask(t.Context(), player.New(), env.Seed{})
	if err != nil || !tactics[0].IsRight(action) || tactics[0].IsRight("11") {
		t.Errorf("got %q, %v", action, err)
	}
}

func TestRefusesUnsoundTactics(t *testing.T) {
	for text, want := range map[string]string{
		"version: 2\nright: ['1']": "format version 2",
		"version: 1\nright: ['8']": "7 of these are wrong",
		"version: 1\nright: ['.']": "0 of these are wrong",
		"version: 1\nright: ['(']": "missing closing",
		"version: 1\nrigth: ['1']": "rigth",
	} {
		if _, err := Tactics(connectFourWith(t, text)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %q", text, err, want)
		}
	}
}

// Steps either fail with their number, or leave a game that can be asked about or is over.
func FuzzSteps(f *testing.F) {
	f.Add("connect4", `[4, "4", {"action": "3"}]`)
	f.Add("pig", `[{"action": "roll", "dice": [6]}, "roll", "hold"]`)
	f.Add("acw", `["first", "deploy 1 20,5", {"correction": "place 1 30,6 45"}]`)
	catalogue := games.New()
	f.Fuzz(func(t *testing.T, name, text string) {
		var steps []env.Step
		game, err := catalogue.Load(env.File{Name: name}, nil)
		if err != nil || Decode([]byte(text), &steps) != nil {
			return
		}
		rng := env.Seed{}.Rand()
		state := game.Scenario.Draw(rng).Start()
		if err := Play(state, steps, env.RandomDice(rng)); err != nil && !strings.HasPrefix(err.Error(), "step ") {
			t.Errorf("the error names no step: %v", err)
		}
		if (state.Menu() == 0) != (state.Seat() == env.Nobody) {
			t.Errorf("seat %d has a menu of %d", state.Seat(), state.Menu())
		}
	})
}
