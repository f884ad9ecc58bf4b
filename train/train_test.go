package train

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/sandtable/sandtable/agents"
	"github.com/sandtable/sandtable/agents/nn"
	"github.com/sandtable/sandtable/agents/nn/learner"
	"github.com/sandtable/sandtable/env"
	"github.com/sandtable/sandtable/env/games"
	"github.com/sandtable/sandtable/league"
)

const smallConfig = `
network: {entity: 16, trunk: 16, entry: 16}
batch: 64
rate: 0.005
ppo: {decisions: 512}
search: {decisions: 256, window: 700, reuse: 2, simulations: 8}
`

func settings(t *testing.T, name, method string, count int) Settings {
	t.Helper()
	game, err := games.New().Open(name, nil)
	if err != nil {
		t.Fatal(err)
	}
	return Settings{
		Game: game, Dir: t.TempDir(), Games: count, Workers: 2, Seed: "1", Method: method,
		File: env.File{Name: "config", Text: []byte(smallConfig)},
	}
}

func mustRun(ctx context.Context, t *testing.T, s Settings) Status {
	t.Helper()
	status, err := Run(ctx, s)
	if err != nil {
		t.Fatal(err)
	}
	return status
}

func read(t *testing.T, dir, name string) []byte {
	t.Helper()
	content, err := os.ReadFile(filepath.Join(dir, name))
	if err != nil {
		t.Fatal(err)
	}
	return content
}

func wantError(t *testing.T, s Settings, want string) {
	t.Helper()
	if _, err := Run(t.Context(), s); err == nil || !strings.Contains(err.Error(), want) {
		t.Errorf("got the error %v, want %q", err, want)
	}
}

func TestBeatsItsUntrainedSelf(t *testing.T) {
	for method, count := range map[string]int{PPO: 1500, Search: 250} {
		t.Run(method, func(t *testing.T) {
			s := settings(t, "connect4", method, count)
			status := mustRun(t.Context(), t, s)
			match := league.Match{Game: s.Game, Games: 200, Seed: env.ParseSeed("fresh")}
			for player, file := range map[**agents.Player]string{&match.A: modelFile, &match.B: snapshot{}.file()} {
				var err error
				if *player, err = agents.New("neural:sims=0,model="+file, s.Game.Rules, agents.Options{Dir: s.Dir}); err != nil {
					t.Fatal(err)
				}
			}
			report, err := match.Play(t.Context())
			if err != nil {
				t.Fatal(err)
			}
			if report.Score < 0.8 {
				t.Errorf("it scores %.2f against its untrained self", report.Score)
			}
			if first, _ := status.Table.Standing("net-0"); status.Games != count || status.Elo <= first.Elo {
				t.Errorf("after %d games it is rated %.0f, and was %.0f", status.Games, status.Elo, first.Elo)
			}
		})
	}
}

func TestWeightsDependOnSeedAndGamesAlone(t *testing.T) {
	for _, c := range []struct{ game, method, against, mix string }{
		{"pig", PPO, "", ""}, {"connect4", Search, "", ""}, {"pig", PPO, "random self past scripted", "pig"},
	} {
		t.Run(c.game+" "+c.method+" "+c.against, func(t *testing.T) {
			plain := settings(t, c.game, c.method, 100)
			plain.Workers, plain.Against, plain.Mix = 1, strings.Fields(c.against), strings.Fields(c.mix)
			mustRun(t.Context(), t, plain)

			broken := plain
			broken.Dir, broken.Workers = t.TempDir(), 4
			calls := 0
			for games := 0; games < broken.Games; calls++ {
				ctx, cancel := context.WithCancel(t.Context())
				broken.Progress = func(status Status) {
					if status.Games > games+20 {
						cancel()
					}
				}
				games = mustRun(ctx, t, broken).Games
				cancel()
				// What a resume leaves out is the run's own.
				broken.Seed, broken.Method, broken.File, broken.Against, broken.Mix = "", "", env.File{}, nil, nil
			}
			if calls < 3 || !bytes.Equal(read(t, plain.Dir, modelFile), read(t, broken.Dir, modelFile)) {
				t.Errorf("a run in %d calls on 4 workers differs from one call on 1", calls)
			}

			other := plain
			other.Dir, other.Seed = t.TempDir(), "2"
			mustRun(t.Context(), t, other)
			a, _ := nn.Read(read(t, plain.Dir, modelFile))
			b, _ := nn.Read(read(t, other.Dir, modelFile))
			if a.Weights[0] == b.Weights[0] {
				t.Error("another seed gave the same weights")
			}
		})
	}
}

// ending is a context that ends once it has been asked so often whether it has.
type ending struct {
	context.Context
	asks int
}

func (e *ending) Err() error {
	if e.asks--; e.asks < 0 {
		return context.Canceled
	}
	return nil
}

func TestAStopWhileLearningUndoesTheIteration(t *testing.T) {
	for _, method := range []string{PPO, Search} {
		s := settings(t, "pig", method, 40)
		mustRun(t.Context(), t, s)
		r, err := open(s)
		if err != nil {
			t.Fatal(err)
		}
		state := func() []byte {
			all := fmt.Append(r.learner.State(), r.model.Weights, r.average.Weights, r.Games, r.Samples)
			for _, sample := range r.replay {
				all = appendSample(all, sample, noSample)
			}
			return all
		}
		before := state()
		r.pipeline.start(t.Context())
		b := r.pipeline.add(r.next, r.Games, 20)
		err = r.pipeline.await(b)
		r.pipeline.stop()
		r.pipeline.ctx = &ending{t.Context(), 3}
		if _, stopped := r.learnFrom(b); err != nil || stopped == nil || !bytes.Equal(before, state()) {
			t.Errorf("%s: the run changed, with the errors %v and %v", method, err, stopped)
		}
	}
}

func TestScenariosAndOpponentsTakeTurns(t *testing.T) {
	s := settings(t, "pig", PPO, 8)
	short := filepath.Join(t.TempDir(), "short.yaml")
	if err := os.WriteFile(short, []byte("rules: pig\ngoal: 10\n"), 0o666); err != nil {
		t.Fatal(err)
	}
	s.Mix, s.Against = []string{short}, []string{Self, "scripted"}
	r, err := open(s)
	if err != nil {
		t.Fatal(err)
	}
	r.pipeline.start(t.Context())
	defer r.pipeline.stop()
	b := r.pipeline.add(plan{model: r.model}, 0, 8)
	if err := r.pipeline.await(b); err != nil {
		t.Fatal(err)
	}
	lengths := [2]int{}
	for n, e := range b.episodes {
		lengths[n/2%2] += len(e.seats)
		if against := n >= 2 && n < 6; against && slices.Contains(e.seats, env.Seat(1-n%2)) || n < 2 && !slices.Contains(e.seats, env.Seat(1-n)) {
			t.Errorf("game %d has samples of the seats %v", n, e.seats)
		}
	}
	if lengths[1]*3 > lengths[0] {
		t.Errorf("games to 100 and to 10 had %v decisions", lengths)
	}
	s.Mix = []string{"connect4"}
	wantError(t, s, "no scenario of pig")
}

func TestRefusesConflictingResumes(t *testing.T) {
	s := settings(t, "pig", PPO, 8)
	mustRun(t.Context(), t, s)
	before := read(t, s.Dir, checkpointFile)
	model, err := nn.Read(read(t, s.Dir, modelFile))
	if err != nil {
		t.Fatal(err)
	}
	shorter, err := s.Game.Rules.Load(env.Source{File: env.File{Text: []byte("rules: pig\ngoal: 50\n")}})
	if err != nil {
		t.Fatal(err)
	}
	for want, change := range map[string]func(*Settings){
		"is of pig":           func(s *Settings) { s.Game = settings(t, "connect4", PPO, 8).Game },
		"another scenario":    func(s *Settings) { s.Game.Scenario = shorter },
		"has seed: 1":         func(s *Settings) { s.Seed = "2" },
		"has method: ppo":     func(s *Settings) { s.Method = Search },
		"has rate: 0.005":     func(s *Settings) { s.File.Text = []byte("rate: 0.1") },
		"from other weights":  func(s *Settings) { s.From = model },
		"has against: [self]": func(s *Settings) { s.Against = []string{"random"} },
	} {
		changed := s
		change(&changed)
		wantError(t, changed, want)
	}
	if !bytes.Equal(before, read(t, s.Dir, checkpointFile)) {
		t.Error("a refusal changed the checkpoint")
	}
}

func TestGoesOnWithoutItsLeague(t *testing.T) {
	s := settings(t, "pig", PPO, 8)
	mustRun(t.Context(), t, s)
	if err := os.Remove(filepath.Join(s.Dir, leagueFile)); err != nil {
		t.Fatal(err)
	}
	s.Games = 16
	if status := mustRun(t.Context(), t, s); status.Snapshot != "net-16" {
		t.Errorf("the latest rated snapshot is %q", status.Snapshot)
	}
}

func TestRefusesASecondRun(t *testing.T) {
	s := settings(t, "pig", PPO, 8)
	second, tried := s, false
	s.Progress = func(Status) {
		tried = true
		wantError(t, second, "another run is training")
	}
	if mustRun(t.Context(), t, s); !tried {
		t.Error("no progress was reported")
	}
}

func TestKeepsFilesThatItCannotResume(t *testing.T) {
	s := settings(t, "pig", PPO, 8)
	mustRun(t.Context(), t, s)
	model, good, path := read(t, s.Dir, modelFile), read(t, s.Dir, checkpointFile), filepath.Join(s.Dir, checkpointFile)
	flipped := bytes.Clone(good)
	flipped[len(good)/2] ^= 1
	for _, c := range []struct {
		content []byte
		want    string
	}{
		{flipped, "is damaged"}, {good[:len(good)/2], "is damaged"}, {nil, "is not a checkpoint"},
		{bytes.Replace(good, []byte("checkpoint 2"), []byte("checkpoint 3"), 1), "format version 3"},
	} {
		if err := os.WriteFile(path, c.content, 0o666); err != nil {
			t.Fatal(err)
		}
		wantError(t, s, c.want)
	}
	if err := os.Remove(path); err != nil {
		t.Fatal(err)
	}
	wantError(t, s, "would overwrite it")
	if !bytes.Equal(model, read(t, s.Dir, modelFile)) {
		t.Error("the model changed")
	}
}

func TestDivergenceKeepsTheLastGoodModel(t *testing.T) {
	s := settings(t, "pig", PPO, 1000)
	s.File.Text = []byte("rate: 1e30")
	wantError(t, s, "is the last good model")
	if _, err := nn.ReadFile(filepath.Join(s.Dir, modelFile)); err != nil {
		t.Error(err)
	}
}

func TestAFullDiskKeepsTheRun(t *testing.T) {
	if _, err := os.Stat("/dev/full"); err != nil {
		t.Skip("this system has no /dev/full")
	}
	s := settings(t, "pig", PPO, 8)
	mustRun(t.Context(), t, s)
	model, metrics := read(t, s.Dir, modelFile), filepath.Join(s.Dir, metricsFile)
	if err := os.Remove(metrics); err != nil {
		t.Fatal(err)
	}
	if err := os.Symlink("/dev/full", metrics); err != nil {
		t.Fatal(err)
	}
	s.Games = 50
	wantError(t, s, "no space left")
	if !bytes.Equal(model, read(t, s.Dir, modelFile)) {
		t.Error("the model changed")
	}
	if err := os.Remove(metrics); err != nil {
		t.Fatal(err)
	}
	if status := mustRun(t.Context(), t, s); status.Games != 50 {
		t.Errorf("with room again, the run reached %d games", status.Games)
	}
}

func TestMetricsDropWhatFollowedTheCheckpoint(t *testing.T) {
	s := settings(t, "pig", PPO, 8)
	mustRun(t.Context(), t, s)
	torn := append(read(t, s.Dir, metricsFile), `{"games":9999,"kin`...)
	if err := os.WriteFile(filepath.Join(s.Dir, metricsFile), torn, 0o666); err != nil {
		t.Fatal(err)
	}
	s.Games = 16
	mustRun(t.Context(), t, s)
	var last struct{ Games int }
	for line := range bytes.Lines(read(t, s.Dir, metricsFile)) {
		previous := last.Games
		if err := json.Unmarshal(line, &last); err != nil || last.Games < previous {
			t.Fatalf("%q follows a line at %d games: %v", line, previous, err)
		}
	}
	if last.Games != 16 {
		t.Errorf("the last line is at %d games", last.Games)
	}
}

func TestAResumeLosesNoRatingAndOnlyAddsToTheBoard(t *testing.T) {
	s := settings(t, "pig", PPO, 16)
	// A kill after the last rating leaves the checkpoint that was written before it.
	var beforeRating []byte
	s.Progress = func(status Status) {
		if status.Snapshot == "net-16" && beforeRating == nil {
			beforeRating = read(t, s.Dir, checkpointFile)
		}
	}
	mustRun(t.Context(), t, s)
	board := read(t, s.Dir, boardFile)
	torn := append(bytes.Clone(board), boardHeader()[:20]...)
	for name, content := range map[string][]byte{checkpointFile: beforeRating, boardFile: torn} {
		if err := os.WriteFile(filepath.Join(s.Dir, name), content, 0o666); err != nil {
			t.Fatal(err)
		}
	}
	for _, s.Games = range []int{24, 24, 32} {
		mustRun(t.Context(), t, s)
	}
	var rated []int
	for line := range bytes.Lines(read(t, s.Dir, metricsFile)) {
		var entry struct {
			Kind  string
			Games int
		}
		if json.Unmarshal(line, &entry) == nil && entry.Kind == "rating" {
			rated = append(rated, entry.Games)
		}
	}
	if !slices.Equal(rated, []int{0, 16, 24, 32}) {
		t.Errorf("the log has ratings at %v games", rated)
	}
	longer := read(t, s.Dir, boardFile)
	if !bytes.HasPrefix(longer, board) || len(longer) == len(board) || wholeRecords(longer) != len(longer) {
		t.Error("TensorBoard's file did not just gain whole records")
	}
}

func TestReturnsFollowTheSeat(t *testing.T) {
	for secrets, wants := range map[bool][][2]float32{
		// Seat 1 expected 0.8 and lost, so seat 0 looks ahead to (0.2 + 1) / 2.
		false: {{0.6, 0.1}, {0.6, 0}, {0, -0.8}},
		// Seat 0 looks past that estimate, to its win.
		true: {{0.8, 0.3}, {1, 0.4}, {0, -0.8}},
	} {
		e := episode{seats: []env.Seat{0, 0, 1}, samples: []*learner.Sample{{Value: 0.5}, {Value: 0.6}, {Value: 0.8}}}
		e.finish(env.Win(0, "test"), 0.5, secrets)
		for i, want := range wants {
			if s := e.samples[i]; math.Abs(float64(s.Value-want[0])) > 1e-6 || math.Abs(float64(s.Advantage-want[1])) > 1e-6 {
				t.Errorf("secrets %v: decision %d has the target %v and the advantage %v, want %v", secrets, i, s.Value, s.Advantage, want)
			}
		}
	}
}

func TestShippedRecipesLoad(t *testing.T) {
	for _, rules := range games.New().All() {
		if r, err := shippedConfig(rules); err != nil || r.Network.Validate() != nil {
			t.Errorf("%s: %v, %v", rules.Name, err, r.Network.Validate())
		}
	}
}

func TestDecidedGamesKeepTheirAdvantages(t *testing.T) {
	even, won := &learner.Sample{Value: 0.51, Advantage: 0.01}, &learner.Sample{Value: 1, Advantage: 0.01}
	rescaleAdvantages([]*learner.Sample{even, won})
	if math.Abs(float64(even.Advantage-0.01)) > 1e-6 || even.Settled > 1e-6 || won.Advantage < 0.02 || won.Settled < 0.9 {
		t.Errorf("the even game has become %+v, and the won game %+v", even, won)
	}
}

func TestAnExploredDecisionTeachesTheValueAlone(t *testing.T) {
	e := episode{explored: []int{1}}
	for _, estimate := range []float32{0.5, 0.75, 0.25} {
		e.next(0).Value = estimate
	}
	e.finish(env.Result{}, 1, false)
	standardise(e.samples)
	if before, explored := e.samples[0], e.samples[1]; before.Value != 0.75 || explored.Value != 0 || explored.Advantage != 0 {
		t.Errorf("the explored decision is %+v, and the one before %+v", explored, before)
	}
}

func TestARunFromAModelGoesOnAtThatModelsPace(t *testing.T) {
	model := &nn.Model{Provenance: map[string]string{"samples": "1000000", "earlier_samples": "500000"}}
	r := config{Rate: 0.004, Settle: 500_000, Earlier: experience(model), PPO: ppoConfig{Entropy: 0.04, Anneal: 1}}
	if r.rate(0) != 0.002 || r.entropy(0) != 0.02 || experience(new(nn.Model)) != 0 {
		t.Errorf("it begins at the rate %v and the entropy %v", r.rate(0), r.entropy(0))
	}
	r.PPO.Decisions = 1000
	if young, old := r.averaged(100), r.averaged(8500); young != 50 || math.Abs(float64(old)-1000) > 0.01 {
		t.Errorf("it averages over %v of 100 iterations, and %v of 8,500", young, old)
	}
}

func TestAPairOfGamesSharesOneDraw(t *testing.T) {
	scenario, seed := &lastDraw{Scenario: settings(t, "battle/wild", PPO, 1).Game.Scenario}, env.ParseSeed("pairs")
	var drawn []env.Scenario
	for n := range 3 {
		drawn = append(drawn, scenario.Draw(seed.PairedDeal(n).Setup.Rand()))
	}
	if drawn[0] != drawn[1] || drawn[1] == drawn[2] {
		t.Errorf("three games drew %p, %p and %p", drawn[0], drawn[1], drawn[2])
	}
}

func TestAnEpisodeDoesNotKeepItsLongestGame(t *testing.T) {
	var e episode
	for _, length := range []int{1000, 10} {
		e.seats = e.seats[:0]
		for range length {
			e.next(0)
		}
		e.trim()
	}
	if len(e.samples) != 20 || e.samples[:21][20] != nil {
		t.Errorf("after a game of 10 decisions it holds %d samples", len(e.samples))
	}
}
