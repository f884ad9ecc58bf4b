package coach

import (
	"context"
	"math"
	"testing"

	"github.com/sandtable/sandtable/agents"
	"github.com/sandtable/sandtable/env"
	"github.com/sandtable/sandtable/env/games"
	"github.com/sandtable/sandtable/search"
)

var catalogue = games.New()

// must is for the set-up of a test, which has no reason to fail.
func must[T any](value T, err error) T {
	check(err)
	return value
}

func check(err error) {
	if err != nil {
		panic(err)
	}
}

func open(name string) (env.Game, *Coach) {
	game := must(catalogue.Open(name, nil))
	return game, must(New(game.Rules, ""))
}

// hurry cuts the efforts for a test that does not depend on good judgement.
func hurry(t *testing.T) {
	wasQuick, wasThorough := quick, thorough
	t.Cleanup(func() { quick, thorough = wasQuick, wasThorough })
	quick, thorough = effort{2, 1, 6, 8, 0}, effort{8, 3, 12, 16, 1}
}

// selfPlay returns a function that plays the nth game of an agent against itself.
func selfPlay(game env.Game, spec, seed string) func(n int) *env.Record {
	player := must(agents.New(spec, game.Rules, agents.Options{}))
	table := agents.NewArena(game, player, player)
	return func(n int) *env.Record {
		return recordOf(must(table.Play(context.Background(), env.ParseSeed(seed).Deal(n), 0, true)).Referee)
	}
}

func recordOf(referee *env.Referee) *env.Record { return must(referee.Record([2]string{"a", "b"})) }

// scenario opens the text of a scenario file.
func scenario(text string) env.Game {
	return must(catalogue.Load(env.File{Name: "test.yaml", Text: []byte(text)}, nil))
}

// wrong is an evaluator that is wrong on purpose: it turns another's value round, bends
// it, favours whoever decides, and adds noise that stays with the position.
type wrong struct{ search.Evaluator }

func (w wrong) Evaluate(state env.State) ([]float32, float32) {
	logits, value := w.Evaluator.Evaluate(state)
	return logits, 0.3 + 0.5*(1-value)*(1-value) + 0.2*float32(key(state.Hash()).child(0)%1000)/1000
}

func misled(c *Coach) *Coach {
	return &Coach{c.Rules, func(dice env.Dice) search.Evaluator { return wrong{c.Evaluator(dice)} }}
}

func near(a, b float64) bool { return math.Abs(a-b) < 1e-9 }

func TestJudgeIsTheBestThatShips(t *testing.T) {
	hurry(t)
	game, _ := open("pig")
	bare := *game.Rules
	bare.Files = nil
	c := must(New(&bare, ""))
	if _, ok := c.Evaluator(nil).(*playout); !ok {
		t.Error("a game that ships nothing is not judged by playouts")
	}
	record := selfPlay(game, "scripted", "judges")(0)
	for _, c := range []*Coach{c, must(New(game.Rules, "mcts"))} {
		checkAccount(t, must(c.Review(t.Context(), record, ReviewOptions{Workers: 1})))
	}
	for _, spec := range []string{"random", "scripted", "mcts:rollout=random", "exec:true", "nobody"} {
		if _, err := New(game.Rules, spec); err == nil {
			t.Errorf("%s is taken as a judge", spec)
		}
	}
}
