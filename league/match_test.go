package league

import (
	"context"
	"errors"
	"math"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/sandtable/sandtable/agents"
	"github.com/sandtable/sandtable/env"
	"github.com/sandtable/sandtable/env/games"
	"github.com/sandtable/sandtable/league/rating"
	"github.com/sandtable/sandtable/league/report"
)

// must is for the set-up of a test, which has no reason to fail.
func must[T any](value T, err error) T {
	check(err)
	return value
}

func check(errs ...error) {
	if err := errors.Join(errs...); err != nil {
		panic(err)
	}
}

func wantError(t *testing.T, err error, words string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), words) {
		t.Errorf("got the error %v, want one that says %q", err, words)
	}
}

func openGame(name string) env.Game { return must(games.New().Open(name, nil)) }

// A stub takes the first menu entry, unless it has a fault to return.
type stub struct {
	fault func() error
	alive *atomic.Int32
}

func (s stub) Start(context.Context, agents.Seating) error { return nil }
func (s stub) End(context.Context, float64) error          { return nil }

func (s stub) Act(context.Context, agents.Decision) (agents.Choice, error) {
	return agents.Choice{}, s.fault()
}

func (s stub) Close() error {
	s.alive.Add(-1)
	return nil
}

func stubPlayer(alive *atomic.Int32, fault func() error) *agents.Player {
	return &agents.Player{Spec: "stub", New: func() agents.Agent {
		alive.Add(1)
		return stub{fault, alive}
	}}
}

func newMatch(a, b string, n int) Match {
	game := openGame("connect4")
	return Match{
		Game: game, Games: n, Seed: env.ParseSeed("1"), Workers: 4,
		A: must(agents.New(a, game.Rules, agents.Options{})), B: must(agents.New(b, game.Rules, agents.Options{})),
	}
}

const stronger = "mcts:sims=12,rollout=random"

func TestMatchIsTheSameWithAnyWorkers(t *testing.T) {
	var reports [2]*report.Match
	var files [2][]string
	for i, workers := range []int{1, 4} {
		m := newMatch(stronger, "random", 1000)
		m.Workers, m.Records, m.SPRT = workers, t.TempDir(), &rating.SPRT{Elo1: 100, Alpha: 0.05, Beta: 0.05}
		reports[i] = must(m.Play(t.Context()))
		reports[i].ThinkSeconds = [2]float64{}
		for _, path := range must(filepath.Glob(filepath.Join(m.Records, "*"))) {
			files[i] = append(files[i], string(must(os.ReadFile(path))))
		}
	}
	if !reflect.DeepEqual(reports[0], reports[1]) || !reflect.DeepEqual(files[0], files[1]) {
		t.Errorf("one worker gave\n%vand four gave\n%v", reports[0], reports[1])
	}
	r := reports[0]
	if r.SPRT.Verdict != rating.AcceptH1 || r.Games == 1000 || len(files[0]) != r.Games {
		t.Errorf("there are %d records of\n%v", len(files[0]), r)
	}
	points := 0.0
	for number, text := range files[0] {
		record := must(env.ReadRecord(strings.NewReader(text)))
		must(env.Replay(openGame("connect4").Rules, record))
		if record.Players[number%2] != stronger {
			t.Errorf("game %d has the players %q", number, record.Players)
		}
		points += record.Result.Scores[number%2]
	}
	if want := points / float64(r.Games); r.Score != want || math.Abs(rating.Sample{Pairs: r.Pairs}.Score().Value-want) > 1e-9 {
		t.Errorf("the records give a score of %v, but the report is\n%v", want, r)
	}
}

func TestMatchCountsForfeits(t *testing.T) {
	m, alive := newMatch("random", "random", 10), new(atomic.Int32)
	m.B = stubPlayer(alive, func() error { return &env.Forfeit{Kind: "timeout"} })
	r := must(m.Play(t.Context()))
	if r.Wins != 10 || r.Forfeits != [2]int{0, 10} || r.ForfeitKinds[1]["timeout"] != 10 || r.EloBound != rating.AtLeast || alive.Load() != 0 {
		t.Errorf("%d agents are open after\n%v", alive.Load(), r)
	}
}

func TestMatchStopsAtAFailureOrWhenCancelled(t *testing.T) {
	broken := errors.New("broken")
	for _, want := range []error{broken, context.Canceled} {
		ctx, cancel := context.WithCancel(t.Context())
		m, alive, failing := newMatch("random", "random", 1_000_000), new(atomic.Int32), new(atomic.Bool)
		m.Progress = func(games int) { failing.Store(games >= 10) }
		m.B = stubPlayer(alive, func() error {
			if !failing.Load() {
				return nil
			}
			if !errors.Is(want, broken) {
				cancel()
			}
			return broken
		})
		r, err := m.Play(ctx)
		if cancel(); !errors.Is(err, want) || r.Games < 10 || r.Forfeits[1] != 0 || alive.Load() != 0 {
			t.Errorf("got %v for %v, with %d agents open after\n%v", err, want, alive.Load(), r)
		}
	}
}

func TestAWorkerKeepsFewAgentsAlive(t *testing.T) {
	a, alive := newExecutor(openGame("pig"), 1), new(atomic.Int32)
	champion := &contestant{player: stubPlayer(alive, nil)}
	first := a.caches[0].lend(champion).New()
	for range 3 * keptBots {
		a.caches[0].lend(&contestant{player: stubPlayer(alive, nil)})
		if a.caches[0].lend(champion).New() != first || alive.Load() > keptBots {
			t.Fatalf("%d agents are alive, or the one in use was replaced", alive.Load())
		}
	}
	if check(a.closeAgents()); alive.Load() != 0 {
		t.Errorf("%d agents are left", alive.Load())
	}
}

func TestRepeatedGamesAreNoSamples(t *testing.T) {
	m := newMatch("neural:sims=0", "scripted", 400)
	m.Game = openGame("connect4/empty-board")
	many := must(m.Play(t.Context()))
	m.Games, m.Records = 2, t.TempDir()
	two := must(m.Play(t.Context()))
	if many.DistinctGames != 2 || many.Games != 400 || math.Abs(many.EloError-two.EloError) > 1 || math.Abs(many.Elo-two.Elo) > 1 ||
		math.Abs(many.Superiority-two.Superiority) > 0.01 || !strings.Contains(many.String(), "only 2 of the 400 games are distinct") {
		t.Errorf("400 games give\n%vand their first pair\n%v", many, two)
	}

	m.Games, m.SPRT = 1_000_000, &rating.SPRT{Elo1: 10, Alpha: 0.05, Beta: 0.05}
	r := must(m.Play(t.Context()))
	if r.SPRT.Verdict != rating.Undecided || r.DistinctGames != 2 || !strings.Contains(r.String(), "only repeat") {
		t.Error(r)
	}
}

func TestOtherOpeningsAndDiceMakeOtherGames(t *testing.T) {
	for name, least := range map[string]int{"connect4": 30, "pig": 40} {
		m := newMatch("random", "random", 40)
		m.Game = openGame(name)
		m.A = must(agents.New("scripted", m.Game.Rules, agents.Options{}))
		m.B = m.A
		plain := must(m.Play(t.Context()))
		m.Records = t.TempDir()
		if recorded := must(m.Play(t.Context())); plain.DistinctGames < least || recorded.DistinctGames != plain.DistinctGames {
			t.Errorf("%s has %d distinct games, and %d when recorded", name, plain.DistinctGames, recorded.DistinctGames)
		}
	}
}
