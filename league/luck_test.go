package league

import (
	"math"
	"os"
	"path/filepath"
	"reflect"
	"sync/atomic"
	"testing"

	"github.com/sandtable/sandtable/agents"
	"github.com/sandtable/sandtable/agents/coach"
	"github.com/sandtable/sandtable/env"
	"github.com/sandtable/sandtable/league/report"
)

func TestLuckChangesNoGameAndNarrowsTheScore(t *testing.T) {
	game := openGame("pig")
	play := func(luck *coach.Coach, workers int) (*report.Match, string) {
		m := Match{
			Game: game, Games: 40, Seed: env.ParseSeed("luck"), Workers: workers, Luck: luck, Records: t.TempDir(),
			A: must(agents.New("neural:sims=32", game.Rules, agents.Options{})), B: must(agents.New("scripted", game.Rules, agents.Options{})),
		}
		return must(m.Play(t.Context())), string(must(os.ReadFile(filepath.Join(m.Records, "game-000040.json"))))
	}
	judge := must(coach.New(game.Rules, ""))
	plain, plainGame := play(nil, 1)
	adjusted, adjustedGame := play(judge, 1)
	if plain.Adjustment != nil || plain.Pairs != adjusted.Pairs || plain.Decisions != adjusted.Decisions || plainGame != adjustedGame {
		t.Errorf("measuring luck changed the match:\n%v\n%v", plain, adjusted)
	}
	if math.Abs(adjusted.Score-adjusted.Luck-adjusted.AdjustedScore) > 1e-9 || math.Abs(adjusted.Luck) > 1.5*adjusted.LuckError || adjusted.VarianceCut < 0.75 {
		t.Errorf("Pig between good players is nearly all luck, yet:\n%v", adjusted)
	}
	if again, _ := play(judge, 3); !reflect.DeepEqual(again.Adjustment, adjusted.Adjustment) {
		t.Error("the adjustment depends on the workers")
	}
}

func TestWithoutDiceThereIsNoLuck(t *testing.T) {
	game := openGame("connect4")
	player := must(agents.New("random", game.Rules, agents.Options{}))
	r := must(Match{Game: game, A: player, B: player, Games: 20, Luck: must(coach.New(game.Rules, ""))}.Play(t.Context()))
	if math.Abs(r.AdjustedScore-r.Score) > 1e-9 || r.AdjustedScoreError != r.ScoreError || r.Luck != 0 {
		t.Errorf("%+v", r.Adjustment)
	}
}

func TestASweepIsNoSurerWithoutLuck(t *testing.T) {
	game := openGame("pig")
	quitter := stubPlayer(new(atomic.Int32), func() error { return &env.Forfeit{Kind: "crash"} })
	m := Match{Game: game, A: must(agents.New("scripted", game.Rules, agents.Options{})), B: quitter, Games: 8, Luck: must(coach.New(game.Rules, ""))}
	if r := must(m.Play(t.Context())); r.LuckError == 0 || r.AdjustedScoreError < r.ScoreError {
		t.Error(r)
	}
}
