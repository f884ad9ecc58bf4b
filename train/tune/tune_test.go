package tune_test

import (
	"encoding/json"
	"reflect"
	"testing"

	"github.com/sandtable/sandtable/agents"
	"github.com/sandtable/sandtable/agents/script"
	"github.com/sandtable/sandtable/env"
	"github.com/sandtable/sandtable/env/games"
	"github.com/sandtable/sandtable/train/tune"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func TestTuningLearnsAndRepeats(t *testing.T) {
	game := must(games.New().Open("connect4", nil))
	run := func(workers int) *script.Script {
		return must(tune.Run(t.Context(), game, tune.Settings{Games: 1000, Workers: workers, Seed: env.ParseSeed("1")}))
	}
	tuned := run(1)
	if !reflect.DeepEqual(tuned, run(3)) {
		t.Error("the script depends on the workers")
	}
	options := agents.Options{Files: map[string][]byte{"script": must(json.Marshal(tuned))}}
	score := func(a, b string, count int) (mean float64) {
		table := agents.NewArena(game, must(agents.New(a, game.Rules, options)), must(agents.New(b, game.Rules, options)))
		defer table.Close()
		for n := range count {
			seat := env.Seat(n % 2)
			outcome := must(table.Play(t.Context(), env.ParseSeed("test").PairedDeal(n), seat, false))
			mean += outcome.Referee.Result().Scores[seat] / float64(count)
		}
		return mean
	}
	if got := score("scripted:script=tuned", "random", 200); got < 0.95 {
		t.Errorf("the script scores %.2f against random", got)
	}
	if got := score("mcts:sims=64,script=tuned", "scripted:script=tuned", 100); got < 0.6 {
		t.Errorf("search on the script and its evaluation scores %.2f against the script", got)
	}
}
