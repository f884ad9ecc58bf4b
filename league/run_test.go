//go:build cgo

package league

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/rs/zerolog"

	"github.com/sandtable/sandtable/agents/bot"
	"github.com/sandtable/sandtable/env"
	"github.com/sandtable/sandtable/league/jobs"
	"github.com/sandtable/sandtable/league/report"
	"github.com/sandtable/sandtable/league/store"
)

// A testLeague is a store with its file.
type testLeague struct {
	*store.Store
	dir, path string
}

// A testPool is a pool with its league.
type testPool struct {
	*store.Pool
	store testLeague
}

// newLeague opens a league with entrants called a, b, c and so on.
func newLeague(t testing.TB, specs ...string) testLeague {
	s := openLeague(filepath.Join(t.TempDir(), "league.db"))
	t.Cleanup(func() { check(s.Close()) })
	for i, spec := range specs {
		check(s.Add(store.Entry{Name: string(rune('a' + i)), Spec: spec, Dir: s.dir}))
	}
	return s
}

func openLeague(path string) testLeague {
	return testLeague{must(store.Open(path)), filepath.Dir(path), path}
}

func poolOf(s testLeague, game string) testPool {
	return testPool{must(s.OpenPool(openGame(game), bot.Clock{})), s}
}

func play(ctx context.Context, p testPool, run Run) error { return run.Play(ctx, p.Pool) }

func exported(p testPool) string {
	var text strings.Builder
	check(p.Export(&text, store.JSON, ""))
	return text.String()
}

func gamesOf(p testPool) map[string]int {
	games := map[string]int{}
	for _, row := range must(p.Table("")).Entrants {
		games[row.Name] = row.Games
	}
	return games
}

func wantGames(t *testing.T, p testPool, want map[string]int) {
	t.Helper()
	if got := gamesOf(p); !reflect.DeepEqual(got, want) {
		t.Errorf("the entrants have played %v, want %v", got, want)
	}
}

func TestSchedules(t *testing.T) {
	s := newLeague(t, "random", "random", "random", "random")
	p := poolOf(s, "connect4")
	check(play(t.Context(), p, Run{Games: 4}))
	wantGames(t, p, map[string]int{"a": 2, "b": 2, "c": 2, "d": 2})
	check(play(t.Context(), p, Run{Games: 23}))
	check(play(t.Context(), p, Run{Games: 24, Seed: env.ParseSeed("another")}))
	wantGames(t, p, map[string]int{"a": 12, "b": 12, "c": 12, "d": 12})

	check(s.Add(store.Entry{Name: "e", Spec: "random"}))
	check(s.Retire("a"))
	check(play(t.Context(), p, Run{Games: 54, Schedule: Gauntlet}))
	wantGames(t, p, map[string]int{"a": 12, "b": 22, "c": 22, "d": 22, "e": 30})
	for range 2 {
		check(play(t.Context(), p, Run{Games: 10, Between: []string{"b", "c"}, Unrecorded: true}))
		wantGames(t, p, map[string]int{"a": 12, "b": 28, "c": 28, "d": 22, "e": 30})
	}
	wantError(t, play(t.Context(), p, Run{Games: 99, Schedule: Gauntlet, Challenger: "a"}), `no entrant "a"`)

	for id := range int64(54) {
		must(env.Replay(p.Game().Rules, must(s.Record(id+1))))
	}
	_, err := s.Record(55)
	wantError(t, err, "no record")
}

func TestAllPairings(t *testing.T) {
	for n := 2; n < 10; n++ {
		seen := map[[2]int]bool{}
		for _, p := range allPairings(rand.New(rand.NewPCG(1, 1)).Perm(n)) {
			seen[[2]int{min(p[0], p[1]), max(p[0], p[1])}] = p[0] != p[1]
		}
		for a := range n {
			for b := range a {
				if !seen[[2]int{b, a}] {
					t.Errorf("of %d, %d never meets %d", n, a, b)
				}
			}
		}
	}
}

var ladderRun = Run{Games: 1000, Schedule: Ladder, Seed: env.ParseSeed("1"), Workers: 3}

// TestVictim is the process that TestKilledRunGoesOn kills.
func TestVictim(t *testing.T) {
	path := os.Getenv("LEAGUE_VICTIM")
	if path == "" {
		t.Skip("it runs only as part of another test")
	}
	run := ladderRun
	run.Progress = func(int) { fmt.Print(".") }
	check(play(t.Context(), poolOf(openLeague(path), "connect4"), run))
}

func TestKilledRunGoesOn(t *testing.T) {
	specs := []string{"random", "random", "mcts:sims=2,rollout=random", "mcts:sims=4,rollout=random"}
	whole, killed := poolOf(newLeague(t, specs...), "connect4"), poolOf(newLeague(t, specs...), "connect4")
	alone := ladderRun
	alone.Workers = 1
	check(play(t.Context(), whole, alone))

	for i := range 12 {
		victim := exec.Command(os.Args[0], "-test.run=^TestVictim$")
		victim.Env = append(os.Environ(), "LEAGUE_VICTIM="+killed.store.path)
		progress := must(victim.StdoutPipe())
		check(victim.Start())
		must(progress.Read(make([]byte, 1)))
		time.Sleep(time.Duration(i) * 300 * time.Microsecond)
		_, _ = victim.Process.Kill(), victim.Wait()
	}
	if must(killed.Table("")).Games == 0 {
		t.Error("the killed runs stored nothing")
	}
	check(play(t.Context(), killed, ladderRun))
	if exported(whole) != exported(killed) {
		t.Errorf("a whole run gives\n%vand a killed one\n%v", must(whole.Table("")), must(killed.Table("")))
	}
	for id := int64(1); id <= 1000; id += 7 {
		if !reflect.DeepEqual(must(whole.store.Record(id)), must(killed.store.Record(id))) {
			t.Errorf("the records of game %d differ", id)
		}
	}
}

// A liveRun is an endless run in the background.
type liveRun struct {
	notices chan string
	stop    func() error
}

// startRun returns once the run has stored a game.
func startRun(t *testing.T, p testPool) liveRun {
	rosterInterval = 5 * time.Millisecond
	ctx, cancel := context.WithCancel(t.Context())
	notices, ended, begun := make(chan string, 1000), make(chan error, 1), make(chan bool, 1)
	go func() {
		ended <- play(ctx, p, Run{Games: Endless, Workers: 1, Schedule: Ladder, Log: zerolog.New(logLines(notices)), Progress: func(games int) {
			if games > 2 && len(begun) == 0 {
				begun <- true
			}
		}})
		close(notices)
		close(begun)
	}()
	if !<-begun {
		t.Fatal(<-ended)
	}
	return liveRun{notices, func() error { cancel(); return <-ended }}
}

func (r liveRun) await(t *testing.T, words string) {
	t.Helper()
	for notice := range r.notices {
		if strings.Contains(notice, words) {
			return
		}
	}
	t.Fatalf("the run ended before it said %q: %v", words, r.stop())
}

// awaitGames returns once the present version of an entry has played, and passes a test if one is given.
func awaitGames(p testPool, name string, test func(report.Standing) bool) {
	for {
		if s, _ := must(p.Table("")).Standing(name); s.Games > 0 && (test == nil || test(s)) {
			return
		}
		time.Sleep(5 * time.Millisecond)
	}
}

func TestEntrantsComeAndGoDuringARun(t *testing.T) {
	s := newLeague(t, "random", "random")
	p := poolOf(s, "connect4")
	run := startRun(t, p)

	other := openLeague(s.path)
	defer other.Close()
	wantError(t, play(t.Context(), poolOf(other, "pig"), Run{Games: 2}), "another run")
	check(other.Retire("b"))
	run.await(t, "waiting for entrants")
	before := gamesOf(p)["b"]
	check(other.Add(store.Entry{Name: "broken", Spec: "neural:model=missing"}))
	run.await(t, `"broken","message":"an entrant is set aside`)
	check(other.Add(store.Entry{Name: "c", Spec: "random"}))
	awaitGames(p, "c", nil)
	check(other.Retire("broken"))
	check(other.Retire("c"))
	run.await(t, "waiting for entrants")

	if err := run.stop(); !errors.Is(err, context.Canceled) {
		t.Errorf("the run ended with %v", err)
	}
	if row, _ := must(p.Table("")).Standing("b"); row.Games != before || row.Status != report.Retired {
		t.Errorf("after %d games and retirement, b has %+v", before, row)
	}
}

// shellBot always takes column 1, and so soon forfeits unless it wins.
const shellBot = `while read -r line; do
	id=${line#*'"id":'}
	echo "{\"id\":${id%%[,\}]*},\"name\":\"bot\",\"action\":\"1\"}"
done
`

func writeBot(t *testing.T, s testLeague, name, text string) {
	if _, err := exec.LookPath("sh"); err != nil {
		t.Skip("there is no sh to run a bot")
	}
	path := filepath.Join(s.dir, name)
	check(os.WriteFile(path+".new", []byte(text), 0o666))
	check(os.Rename(path+".new", path))
}

func TestChangedBotIsANewEntrant(t *testing.T) {
	s := newLeague(t, stronger, "exec:sh bot.sh", "exec:sh logger.sh memory")
	writeBot(t, s, "bot.sh", shellBot)
	writeBot(t, s, "logger.sh", "echo started >>$1\n"+shellBot)
	p := poolOf(s, "connect4")
	run := startRun(t, p)
	run.await(t, `"c","message":"an entrant seems to write to a file`)
	awaitGames(p, "b", func(s report.Standing) bool { return s.Games > 2 })
	writeBot(t, s, "bot.sh", "exit 1")
	run.await(t, `"b","message":"an entrant is set aside`)
	writeBot(t, s, "bot.sh", shellBot+"# mended")
	awaitGames(p, "b", func(s report.Standing) bool { return s.Name != "b" })
	if err := run.stop(); !errors.Is(err, context.Canceled) {
		t.Errorf("the run ended with %v", err)
	}
	table := must(p.Table(""))
	first := table.Entrants[slices.IndexFunc(table.Entrants, func(s report.Standing) bool { return s.Name == "b" })]
	if present, _ := table.Standing("b"); len(table.Entrants) != 5 || !strings.HasPrefix(present.Name, "b@") || first.Status != report.Replaced {
		t.Errorf("the table is\n%v", table)
	}
}

func TestAnEditDuringABotsFirstGameIsAChange(t *testing.T) {
	s := newLeague(t, "random", "exec:sh bot.sh")
	writeBot(t, s, "bot.sh", "[ -e edited ] || echo '# edited' | tee edited >>bot.sh\n"+shellBot)
	p := poolOf(s, "connect4")
	check(play(t.Context(), p, Run{Games: 6, Workers: 1}))
	wantGames(t, p, map[string]int{"a": 6, "b": 1, "b@2": 5})
}

func TestForfeitsAreRatedAndFailuresAreNot(t *testing.T) {
	s := newLeague(t, "random", "exec:sh bot.sh")
	p := poolOf(s, "pig")
	writeBot(t, s, "bot.sh", "exit 1")
	wantError(t, play(t.Context(), p, Run{Games: 4}), `"b" cannot play`)
	wantGames(t, p, map[string]int{"a": 0, "b": 0})

	writeBot(t, s, "bot.sh", shellBot)
	check(play(t.Context(), p, Run{Games: 4}))
	table := must(p.Table(""))
	if b, _ := table.Standing("b"); b.Name != "b" || b.Forfeits["illegal"] != 4 || !strings.Contains(table.String(), "forfeits: illegal 4") {
		t.Errorf("the table is\n%v", table)
	}
	record := must(s.Record(1))
	must(env.Replay(p.Game().Rules, record))
	if text := string(must(json.Marshal(record))); !strings.Contains(text, `"kind":"illegal"`) {
		t.Errorf("the record is %s", text)
	}
}

func TestRepeatsMakeNoRatingSurer(t *testing.T) {
	for _, unrecorded := range []bool{false, true} {
		p := poolOf(newLeague(t, "scripted", "neural:sims=0"), "connect4/empty-board")
		check(play(t.Context(), p, Run{Games: 2, Unrecorded: unrecorded}))
		first, _ := must(p.Table("")).Standing("b")
		check(play(t.Context(), p, Run{Games: 100, Unrecorded: unrecorded}))
		table := must(p.Table(""))
		later, _ := table.Standing("b")
		same := math.Abs(later.Error-first.Error) < 1 && math.Abs(later.Elo-first.Elo) < 1
		if !same || table.DistinctGames != 2 || !strings.Contains(table.String(), "Only 2 of the 100 games") {
			t.Errorf("one pair gave %.0f ± %.0f, and then:\n%v", first.Elo, first.Error, table)
		}
	}
}

// pigBot rolls once and holds.
const pigBot = `while read -r line; do
	id=${line#*'"id":'}
	case $line in *'"type":"start"'*) echo "$line" >>starts.log ;; esac
	echo "{\"id\":${id%%[,\}]*},\"name\":\"bot\",\"action\":\"hold\"}"
done
`

func TestABotsDiceFollowFromNothingAndAreProved(t *testing.T) {
	seed, seen := env.ParseSeed("1"), map[env.Seed]bool{}
	for _, runner := range []jobs.Runner{nil, nil, &courier{site: jobs.Site{AllowBots: true}}} {
		s := newLeague(t, "random", "exec:sh bot.sh")
		writeBot(t, s, "bot.sh", pigBot)
		p := poolOf(s, "pig/short")
		check(play(t.Context(), p, Run{Games: 4, Seed: seed, Workers: 1, Runner: runner}))
		told := string(must(os.ReadFile(filepath.Join(s.dir, "starts.log"))))
		for n := range 4 {
			record := must(s.Record(int64(n + 1)))
			must(env.Replay(p.Game().Rules, record))
			dice := record.Dice
			if seen[dice.Seed] || dice.Seed == seed.PairedDeal(n).Dice || strings.Contains(told, dice.Seed.String()) {
				t.Errorf("the dice of game %d could be known", n+1)
			}
			if !strings.Contains(told, `"commitment":"`+dice.Commitment) {
				t.Errorf("the bot was not given the commitment of game %d", n+1)
			}
			seen[dice.Seed] = true
		}
	}
}

func TestAClaimedLeagueRefusesOtherRunsBetweenItsOwn(t *testing.T) {
	s := newLeague(t, "random", "random")
	other := openLeague(s.path)
	defer other.Close()
	check(s.Claim())
	for _, games := range []int{2, 4} {
		wantError(t, play(t.Context(), poolOf(other, "pig"), Run{Games: 8}), "a training")
		check(play(t.Context(), poolOf(s, "pig"), Run{Games: games}))
	}
}

// logLines is a log that sends each of its lines.
type logLines chan<- string

func (l logLines) Write(line []byte) (int, error) {
	l <- string(line)
	return len(line), nil
}
