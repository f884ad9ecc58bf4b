//go:build cgo

package league

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/sandtable/sandtable/env"
)

func exported(p *Pool, format Format) string {
	var text strings.Builder
	check(p.Export(&text, format, ""))
	return text.String()
}

func gamesOf(p *Pool) map[string]int {
	games := map[string]int{}
	for _, row := range must(p.Table("")).Entrants {
		games[row.Name] = row.Games
	}
	return games
}

func wantGames(t *testing.T, p *Pool, want map[string]int) {
	t.Helper()
	if got := gamesOf(p); !reflect.DeepEqual(got, want) {
		t.Errorf("the entrants have played %v, want %v", got, want)
	}
}

func TestSchedules(t *testing.T) {
	s := newLeague(t, "random", "random", "random", "random")
	p := poolOf(s, "connect4")
	check(p.Run(t.Context(), Run{Games: 4}))
	wantGames(t, p, map[string]int{"a": 2, "b": 2, "c": 2, "d": 2})
	check(p.Run(t.Context(), Run{Games: 23}))
	check(p.Run(t.Context(), Run{Games: 24, Seed: env.ParseSeed("another")}))
	wantGames(t, p, map[string]int{"a": 12, "b": 12, "c": 12, "d": 12})

	check(s.Add(Entry{Name: "e", Spec: "random"}))
	check(s.Retire("a"))
	check(p.Run(t.Context(), Run{Games: 54, Schedule: Gauntlet}))
	wantGames(t, p, map[string]int{"a": 12, "b": 22, "c": 22, "d": 22, "e": 30})
	for range 2 {
		check(p.Run(t.Context(), Run{Games: 10, Between: []string{"b", "c"}, Unrecorded: true}))
		wantGames(t, p, map[string]int{"a": 12, "b": 28, "c": 28, "d": 22, "e": 30})
	}
	wantError(t, p.Run(t.Context(), Run{Games: 99, Schedule: Gauntlet, Challenger: "a"}), `no entrant "a"`)

	for id := range int64(54) {
		must(env.Replay(p.game.Rules, must(s.Record(id+1))))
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
	check(poolOf(must(Open(path)), "connect4").Run(t.Context(), run))
}

func TestKilledRunGoesOn(t *testing.T) {
	specs := []string{"random", "random", "mcts:sims=2,rollout=random", "mcts:sims=4,rollout=random"}
	whole, killed := poolOf(newLeague(t, specs...), "connect4"), poolOf(newLeague(t, specs...), "connect4")
	alone := ladderRun
	alone.Workers = 1
	check(whole.Run(t.Context(), alone))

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
	check(killed.Run(t.Context(), ladderRun))
	if exported(whole, JSON) != exported(killed, JSON) {
		t.Errorf("a whole run gives\n%vand a killed one\n%v", must(whole.Table("")), must(killed.Table("")))
	}
	for id := int64(1); id <= 1000; id += 7 {
		if !reflect.DeepEqual(must(whole.store.Record(id)), must(killed.store.Record(id))) {
			t.Errorf("the records of game %d differ", id)
		}
	}
}

func TestFullDiskLosesNothing(t *testing.T) {
	p := poolOf(newLeague(t, "random", "random"), "pig")
	check(p.Run(t.Context(), Run{Games: 10}))
	must(p.store.writer.Exec("PRAGMA max_page_count = 50"))
	stored := 10
	run := Run{Games: 200, Progress: func(games int) { stored = games }}
	wantError(t, p.Run(t.Context(), run), "the disk is full")
	var games, records int
	check(p.store.reader.QueryRow(`SELECT count(*), (SELECT count(*) FROM records) FROM games`).Scan(&games, &records))
	if table := must(p.Table("")); table.Games != stored || games != stored || records != stored {
		t.Errorf("%d games were stored, but there are %d with %d records, and %d in the table", stored, games, records, table.Games)
	}
	must(p.store.writer.Exec("PRAGMA max_page_count = 1000000"))
	check(p.Run(t.Context(), run))
	wantGames(t, p, map[string]int{"a": 200, "b": 200})
}

// A liveRun is an endless run in the background.
type liveRun struct {
	notices chan string
	stop    func() error
}

// startRun returns once the run has stored a game.
func startRun(t *testing.T, p *Pool) liveRun {
	rosterInterval = 5 * time.Millisecond
	ctx, cancel := context.WithCancel(t.Context())
	notices, ended, begun := make(chan string, 1000), make(chan error, 1), make(chan bool, 1)
	go func() {
		ended <- p.Run(ctx, Run{Games: Endless, Workers: 1, Schedule: Ladder, Notify: func(text string) { notices <- text }, Progress: func(games int) {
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
func awaitGames(p *Pool, name string, test func(Standing) bool) {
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

	other := must(Open(s.path))
	defer other.Close()
	wantError(t, poolOf(other, "pig").Run(t.Context(), Run{Games: 2}), "another run")
	check(other.Retire("b"))
	run.await(t, "waiting for entrants")
	before := gamesOf(p)["b"]
	check(other.Add(Entry{Name: "broken", Spec: "neural:model=missing"}))
	run.await(t, "broken is set aside")
	check(other.Add(Entry{Name: "c", Spec: "random"}))
	awaitGames(p, "c", nil)
	check(other.Retire("broken"))
	check(other.Retire("c"))
	run.await(t, "waiting for entrants")

	if err := run.stop(); !errors.Is(err, context.Canceled) {
		t.Errorf("the run ended with %v", err)
	}
	if row, _ := must(p.Table("")).Standing("b"); row.Games != before || row.Status != retired {
		t.Errorf("after %d games and retirement, b has %+v", before, row)
	}
}

// shellBot always takes column 1, and so soon forfeits unless it wins.
const shellBot = `while read -r line; do
	id=${line#*'"id":'}
	echo "{\"id\":${id%%[,\}]*},\"name\":\"bot\",\"action\":\"1\"}"
done
`

func writeBot(t *testing.T, s *Store, name, text string) {
	if _, err := exec.LookPath("sh"); err != nil {
		t.Skip("there is no sh to run a bot")
	}
	path := filepath.Join(s.dir, name)
	check(os.WriteFile(path+".new", []byte(text), 0o666))
	check(os.Rename(path+".new", path))
}

func TestChangedBotIsANewEntrant(t *testing.T) {
	s := newLeague(t, stronger, "exec:sh bot.sh", "exec:sh logger.sh log")
	writeBot(t, s, "bot.sh", shellBot)
	writeBot(t, s, "logger.sh", "echo started >>$1\n"+shellBot)
	p := poolOf(s, "connect4")
	run := startRun(t, p)
	run.await(t, "c seems to write to a file")
	awaitGames(p, "b", func(s Standing) bool { return s.Games > 2 })
	writeBot(t, s, "bot.sh", "exit 1")
	run.await(t, "b is set aside")
	writeBot(t, s, "bot.sh", shellBot+"# mended")
	awaitGames(p, "b", func(s Standing) bool { return s.Name != "b" })
	if err := run.stop(); !errors.Is(err, context.Canceled) {
		t.Errorf("the run ended with %v", err)
	}
	table := must(p.Table(""))
	first := table.Entrants[slices.IndexFunc(table.Entrants, func(s Standing) bool { return s.Name == "b" })]
	if present, _ := table.Standing("b"); len(table.Entrants) != 5 || !strings.HasPrefix(present.Name, "b@") || first.Status != replaced {
		t.Errorf("the table is\n%v", table)
	}
}

func TestAnEditDuringABotsFirstGameIsAChange(t *testing.T) {
	s := newLeague(t, "random", "exec:sh bot.sh")
	writeBot(t, s, "bot.sh", "[ -e edited ] || echo '# edited' | tee edited >>bot.sh\n"+shellBot)
	p := poolOf(s, "connect4")
	check(p.Run(t.Context(), Run{Games: 6, Workers: 1}))
	wantGames(t, p, map[string]int{"a": 6, "b": 1, "b@2": 5})
}

func TestForfeitsAreRatedAndFailuresAreNot(t *testing.T) {
	s := newLeague(t, "random", "exec:sh bot.sh")
	p := poolOf(s, "pig")
	writeBot(t, s, "bot.sh", "exit 1")
	wantError(t, p.Run(t.Context(), Run{Games: 4}), `"b" cannot play`)
	wantGames(t, p, map[string]int{"a": 0, "b": 0})

	writeBot(t, s, "bot.sh", shellBot)
	check(p.Run(t.Context(), Run{Games: 4}))
	table := must(p.Table(""))
	if b, _ := table.Standing("b"); b.Name != "b" || b.Forfeits["illegal"] != 4 || !strings.Contains(table.String(), "forfeits: illegal 4") {
		t.Errorf("the table is\n%v", table)
	}
	record := must(s.Record(1))
	must(env.Replay(p.game.Rules, record))
	if text := string(must(json.Marshal(record))); !strings.Contains(text, `"kind":"illegal"`) {
		t.Errorf("the record is %s", text)
	}
}
