//go:build cgo

package cmd

import (
	"context"
	"encoding/json"
	"flag"
	"fmt"
	"io"
	"math/rand/v2"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"testing/fstest"
	"time"

	"github.com/rs/zerolog"

	"github.com/sandtable/sandtable/agents/bot"
	"github.com/sandtable/sandtable/cmd/internal/host"
	"github.com/sandtable/sandtable/env"
	"github.com/sandtable/sandtable/league/store"
)

var contestTime = flag.Duration("contest", 0, "run TestAContestSurvivesKills at full size, for this long")

// loyalBot holds at a threshold, and notes the commitment of each game that it finishes.
const loyalBot = `import json, sys
for r in map(json.loads, sys.stdin):
    action = None
    if r["type"] == "start":
        commitment = r["commitment"]
    elif r["type"] == "act":
        action = "roll" if r["view"]["turn_total"] < %d else "hold"
    elif r["type"] == "end":
        print("finished", commitment, file=sys.stderr, flush=True)
    print(json.dumps({"id": r["id"], "name": "loyal", "action": action}), flush=True)
`

// A trialContest is a host in a process of its own, with those who use it.
type trialContest struct {
	*testing.T
	dir, address string
	host         *exec.Cmd

	mu sync.Mutex
	// uploads has each one that the host answered, and seen the commitment of each game that a reader got.
	uploads []store.Submission
	seen    map[int64]string
	pages   atomic.Int64
}

func (c *trialContest) command(args ...string) *exec.Cmd {
	command := exec.Command("sandtable", args...)
	command.Dir = c.dir
	return command
}

func (c *trialContest) require(err error) {
	c.Helper()
	if err != nil {
		c.Fatal(err)
	}
}

func (c *trialContest) startHost() {
	c.host = c.command("league", "host", "pig", "--addr", c.address, "--workers", "2", "--pace", "300", "--log-level", "warn")
	c.host.Stderr = os.Stderr
	c.require(c.host.Start())
}

// killHost also waits for the bots' sandboxes to go.
func (c *trialContest) killHost() {
	var children []string
	lists, _ := filepath.Glob(fmt.Sprintf("/proc/%d/task/*/children", c.host.Process.Pid))
	for _, list := range lists {
		text, _ := os.ReadFile(list)
		children = append(children, strings.Fields(string(text))...)
	}
	c.require(c.host.Process.Kill())
	if _ = c.host.Wait(); c.host.ProcessState.Exited() {
		c.Fatalf("the host had ended by itself: %v", c.host.ProcessState)
	}
	c.await("the bots to end", func() bool {
		return !slices.ContainsFunc(children, func(pid string) bool {
			command, _ := os.ReadFile("/proc/" + pid + "/cmdline")
			return strings.HasPrefix(string(command), "bot-")
		})
	})
}

func (c *trialContest) await(what string, done func() bool) {
	for start := time.Now(); !done(); time.Sleep(50 * time.Millisecond) {
		if time.Since(start) > 5*time.Minute {
			c.Fatal("gave up waiting for", what)
		}
	}
}

// upload submits the nth version, of which every fifth cannot start, until the host has given its verdict.
func (c *trialContest) upload(token string, n int) {
	broken := n%5 == 4
	source := fmt.Sprintf(loyalBot, 5+n%30) + fmt.Sprintln("#", n)
	if broken {
		source += "("
	}
	archive, _ := bot.PackFS(fstest.MapFS{"bot.yaml": {Data: []byte("run: exec python3 -S bot.py")}, "bot.py": {Data: []byte(source)}})
	client, _ := host.NewClient("http://"+c.address, token, nil, zerolog.Nop())
	for c.Context().Err() == nil {
		s, err := client.Submit(c.Context(), archive)
		if err != nil {
			time.Sleep(time.Second)
			continue
		}
		if (s.Status == store.Failed) != broken {
			c.Errorf("upload %d has %s:\n%s", n, s.Status, s.Report)
		}
		c.mu.Lock()
		defer c.mu.Unlock()
		c.uploads = append(c.uploads, s)
		return
	}
}

var pageLink = regexp.MustCompile(`(games|entrants|lists)/(\d+)\.html`)

// read follows links at random, and fetches the record of each replay.
func (c *trialContest) read(ctx context.Context, dice *rand.Rand, pace time.Duration) {
	client := &http.Client{Transport: new(http.Transport)}
	get := func(path string) []byte {
		response, err := client.Get("http://" + c.address + "/" + path)
		if err != nil {
			return nil
		}
		defer response.Body.Close()
		body, err := io.ReadAll(response.Body)
		if err != nil {
			return nil
		}
		if c.pages.Add(1); response.StatusCode != http.StatusOK && !strings.HasPrefix(path, "entrants") {
			c.Errorf("%s: %s %s", path, response.Status, body)
		}
		return body
	}
	for path := ""; ctx.Err() == nil; time.Sleep(time.Duration(dice.Int64N(int64(2 * pace)))) {
		links := pageLink.FindAllStringSubmatch(string(get(path)), -1)
		if path = ""; len(links) == 0 || dice.IntN(3) == 0 {
			continue
		}
		link := links[dice.IntN(len(links))]
		var record env.Record
		if path = link[0]; link[1] == "games" && json.Unmarshal(get("games/"+link[2]+".json"), &record) == nil && record.Dice != nil {
			id, _ := strconv.ParseInt(link[2], 10, 64)
			c.mu.Lock()
			if before := c.seen[id]; before != "" && before != record.Dice.Commitment {
				c.Errorf("game %d has been played twice", id)
			}
			c.seen[id] = record.Dice.Commitment
			c.mu.Unlock()
		}
	}
}

var residentLine = regexp.MustCompile(`RssAnon:\s*(\d+)`)

// watchMemory returns the host's own memory in MiB, as the median of each quarter of some time.
func (c *trialContest) watchMemory(length time.Duration) (quarters []int) {
	const looks = 25
	for range 4 {
		var sizes []int
		for range looks {
			time.Sleep(length / (4 * looks))
			status, err := os.ReadFile(fmt.Sprintf("/proc/%d/status", c.host.Process.Pid))
			c.require(err)
			size, _ := strconv.Atoi(string(residentLine.FindSubmatch(status)[1]))
			sizes = append(sizes, size>>10)
		}
		quarters = append(quarters, slices.Sorted(slices.Values(sizes))[looks/2])
	}
	return quarters
}

// The kills all come in the first third, so that the last host lives long enough to show a leak.
func TestAContestSurvivesKills(t *testing.T) {
	length, authors, readers, kills, uploadPace, readPace := 6*time.Second, 3, 3, 2, time.Second, 100*time.Millisecond
	if *contestTime > 0 {
		length, authors, readers, kills, uploadPace, readPace = *contestTime, 20, 50, 10, 15*time.Second, 2*time.Second
	}
	c := &trialContest{T: t, dir: t.TempDir(), address: freeAddress(), seen: map[int64]string{}}
	t.Setenv("XDG_CACHE_HOME", t.TempDir())
	db, err := store.Open(filepath.Join(c.dir, "league.db"))
	c.require(err)
	defer db.Close()
	tokens := make([]string, authors+1)
	for i := range tokens {
		tokens[i], err = db.Invite(fmt.Sprint("author", i))
		c.require(err)
	}
	c.startHost()
	defer func() { _ = c.host.Process.Kill() }()
	for n, token := range tokens[:authors] {
		c.upload(token, 5*n)
	}

	connect := c.command("connect", "http://"+c.address, "exec:/usr/bin/python3 -S bot.py")
	connect.Env = append(os.Environ(), "SANDTABLE_TOKEN="+tokens[authors])
	connectLog, err := os.Create(filepath.Join(c.dir, "connect.log"))
	c.require(err)
	defer connectLog.Close()
	connect.Stderr = connectLog
	c.require(os.WriteFile(filepath.Join(c.dir, "bot.py"), fmt.Appendf(nil, loyalBot, 20), 0o666))
	c.require(connect.Start())
	defer func() { _, _ = connect.Process.Kill(), connect.Wait() }()
	finished := func() [][]string {
		log, _ := os.ReadFile(connectLog.Name())
		return regexp.MustCompile(`finished (\w+)`).FindAllStringSubmatch(string(log), -1)
	}
	c.await("the connected bot to play", func() bool { return len(finished()) > 0 })

	ctx, stop := context.WithCancel(t.Context())
	defer stop()
	var users sync.WaitGroup
	for i := range readers {
		users.Go(func() { c.read(ctx, rand.New(rand.NewPCG(1, uint64(i))), readPace) })
	}
	users.Go(func() {
		for n := 5 * authors; ctx.Err() == nil; n++ {
			next := time.After(uploadPace)
			c.upload(tokens[(n+n/authors)%authors], n)
			<-next
		}
	})
	for range kills {
		time.Sleep(length / time.Duration(3*kills))
		c.killHost()
		c.startHost()
	}
	before := len(finished())
	memory := c.watchMemory(2 * length / 3)
	c.await("the connected bot to play again", func() bool { return len(finished()) > before+kills })
	stop()
	users.Wait()
	c.killHost()

	games := c.audit(db, finished(), kills+1)
	t.Logf("%d games, %d of them the connected bot's and %d seen by readers; %d uploads; %d pages; the last host had %v MiB",
		games, len(finished()), len(c.seen), len(c.uploads), c.pages.Load(), memory)
	if *contestTime > 0 && memory[3] > memory[1]*5/4 {
		t.Error("the host's memory grows")
	}
}

// audit checks the league against what its users were told, and returns its games.
func (c *trialContest) audit(db *store.Store, connected [][]string, kills int) int {
	pool, err := db.FindPool("pig")
	c.require(err)
	games, err := pool.Latest(0, pool.Games+1)
	c.require(err)
	if len(games) != pool.Games {
		c.Errorf("%d games are stored, and the sums count %d", len(games), pool.Games)
	}
	rules, err := new(app).catalogue().Rules("pig")
	c.require(err)
	stored, byID := map[string]bool{}, map[int64]string{}
	for _, g := range games {
		record, err := db.Record(g.ID)
		c.require(err)
		_, err = env.Replay(rules, record)
		c.require(err)
		// A pair of built-in agents shares its dice.
		if withBot := strings.Contains(g.Players[0]+g.Players[1], "author"); withBot && stored[record.Dice.Commitment] || g.Forfeit != "" {
			c.Errorf("this game is stored twice, or was forfeited: %+v", g)
		}
		stored[record.Dice.Commitment], byID[g.ID] = true, record.Dice.Commitment
	}
	for id, commitment := range c.seen {
		if byID[id] != commitment {
			c.Errorf("game %d was published, and is lost", id)
		}
	}
	// A kill may fall between a game's end and its storing. That game was never published, and is played again.
	if unstored := slices.DeleteFunc(connected, func(line []string) bool { return stored[line[1]] }); len(unstored) > kills {
		c.Errorf("%d games of the connected bot's are lost", len(unstored))
	} else {
		c.Logf("%d games of the connected bot's ended just before a kill", len(unstored))
	}
	for _, upload := range c.uploads {
		all, err := pool.Submissions(upload.Author, len(c.uploads)+1)
		c.require(err)
		same := slices.DeleteFunc(all, func(s store.Submission) bool { return s.Hash != upload.Hash })
		if len(same) != 1 || same[0].ID != upload.ID || same[0].Status != upload.Status {
			c.Errorf("the upload %+v is stored as %+v", upload, same)
		}
	}
	return len(games)
}
