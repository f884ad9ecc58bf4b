//go:build cgo && linux

package host

import (
	"bytes"
	"context"
	"crypto/x509"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"testing/fstest"
	"time"

	"github.com/rs/zerolog"

	"github.com/sandtable/sandtable/agents"
	"github.com/sandtable/sandtable/agents/bot"
	"github.com/sandtable/sandtable/cmd/internal/website"
	"github.com/sandtable/sandtable/env/games"
	"github.com/sandtable/sandtable/league"
	"github.com/sandtable/sandtable/league/report"
	"github.com/sandtable/sandtable/league/store"
)

func check(err error) {
	if err != nil {
		panic(err)
	}
}

func must[T any](value T, err error) T {
	check(err)
	return value
}

// A contest is a host on loopback, which runs until its test ends.
type contest struct {
	*testing.T
	Config
	db        *store.Store
	file, url string
}

func newContest(t *testing.T, game string, adjust func(*Config)) *contest {
	t.Setenv("XDG_CACHE_HOME", t.TempDir())
	c := &contest{T: t, file: filepath.Join(t.TempDir(), "league.db")}
	c.db = must(store.Open(c.file))
	pool := must(c.db.OpenPool(must(games.New().Open(game, nil)), bot.Clock{Bank: time.Minute}))
	c.Site = website.Site{Pool: pool, Rules: games.New().Rules, Open: true}
	c.Contest = league.Contest{Workers: 1, Running: 9, Pause: 50 * time.Millisecond}
	if adjust != nil {
		adjust(&c.Config)
	}
	listener := must(c.Listen("127.0.0.1:0"))
	c.url = "http://" + listener.Addr().String()
	ended := make(chan error)
	go func() { ended <- Run(t.Context(), c.Config, listener) }()
	t.Cleanup(func() { check(errors.Join(<-ended, c.db.Close())) })
	return c
}

func (c *contest) invite(name string) *Client {
	return must(NewClient(c.url, must(c.db.Invite(name)), nil, zerolog.Nop()))
}

func (c *contest) await(what string, done func() bool) {
	c.Helper()
	for start := time.Now(); !done(); time.Sleep(120 * time.Millisecond) {
		if time.Since(start) > 2*time.Minute {
			c.Fatal("gave up waiting for", what)
		}
	}
}

func (c *contest) standing(name string) report.Standing {
	rows := must(c.Site.Pool.Table("")).Entrants
	if i := slices.IndexFunc(rows, func(s report.Standing) bool { return s.Name == name }); i >= 0 {
		return rows[i]
	}
	return report.Standing{}
}

func (c *contest) awaitGames(name string, more int) {
	c.Helper()
	goal := c.standing(name).Games + more
	c.await(name+" to play", func() bool { return c.standing(name).Games >= goal })
}

func (c *contest) get(path string, header ...string) (status int, body string) {
	request := must(http.NewRequest(http.MethodGet, c.url+path, nil))
	for pair := range slices.Chunk(header, 2) {
		request.Header.Set(pair[0], pair[1])
	}
	response := must(http.DefaultClient.Do(request))
	defer response.Body.Close()
	return response.StatusCode, string(must(io.ReadAll(response.Body)))
}

func wantRefusal(t *testing.T, err error, status int) {
	t.Helper()
	if refusal, ok := errors.AsType[*Refusal](err); !ok || refusal.Status != status {
		t.Errorf("got %v, want status %d", err, status)
	}
}

// pythonBot plays the menu's last entry. It runs one statement as it starts, and one for each request r.
func pythonBot(first, each string) *bot.Archive {
	source := fmt.Sprintf(`import json, sys, time
%s
for r in map(json.loads, sys.stdin):
    %s
    print(json.dumps({"id": r["id"], "name": "test", "action": r.get("menu", [0])[-1] or None}), flush=True)
`, first, each)
	return must(bot.PackFS(fstest.MapFS{"bot.yaml": {Data: []byte("run: python3 -S bot.py")}, "bot.py": {Data: []byte(source)}}))
}

func TestAuthorsReadOnlyTheirOwnLogs(t *testing.T) {
	c := newContest(t, "pig", nil)
	alice, bob := c.invite("alice"), c.invite("bob")
	// It passes its check, which has no process play five games, and later crashes.
	crashes := pythonBot("games = 0", `games += r["type"] == "start"; print("alice-secret", file=sys.stderr); assert games < 5 or r["type"] != "act"`)
	if s := must(alice.Submit(t.Context(), crashes)); !s.Playing {
		t.Fatal(s.Report)
	}
	c.await("a crash", func() bool { return c.standing("alice").LastForfeit > 0 })
	game := c.standing("alice").LastForfeit
	logs := must(alice.Logs(t.Context()))
	i := slices.IndexFunc(logs, func(l store.Log) bool { return l.Game == game })
	if i < 0 || !strings.Contains(logs[i].Text, "alice-secret") || !strings.Contains(logs[i].Text, "forfeited (crash)") {
		t.Errorf("her logs are %+v", logs)
	}
	if logs, account := must(bob.Logs(t.Context())), must(bob.Account(t.Context())); len(logs)+len(account.Submissions) > 0 {
		t.Errorf("another author gets %+v and %+v", logs, account)
	}
	for _, path := range []string{"/", "/standings.json", "/lists/1.html", fmt.Sprintf("/games/%d.html", game), fmt.Sprintf("/games/%d.json", game)} {
		if status, body := c.get(path); status != http.StatusOK || strings.Contains(body, "alice-secret") || strings.Contains(body, "bot:") {
			t.Errorf("%s gives %d, with a log or a spec: %.300s", path, status, body)
		}
	}
	for _, path := range []string{"/api/logs", "/api/account", "/api/connect"} {
		if status, _ := c.get(path); status != http.StatusUnauthorized {
			t.Errorf("%s gives %d without a token", path, status)
		}
	}
	for _, path := range []string{"/league.db", "/games/99999.html", "/entrants/99.html", "/lists/99.html", "/assets/../pages/index.html", "/starters/x.zip"} {
		if status, _ := c.get(path); status != http.StatusNotFound {
			t.Errorf("%s gives %d", path, status)
		}
	}
	must(c.db.Strike("alice"))
	if status, _ := c.get(fmt.Sprintf("/games/%d.html", game)); status != http.StatusNotFound {
		t.Errorf("a struck game gives %d", status)
	}
	_, err := alice.Submit(t.Context(), pythonBot("", "pass"))
	wantRefusal(t, err, http.StatusForbidden)
}

func TestTokensAreHashedAndCanBeRevoked(t *testing.T) {
	c := newContest(t, "pig", nil)
	first, second := c.invite("alice"), c.invite("Alice")
	_, err := first.Account(t.Context())
	wantRefusal(t, err, http.StatusUnauthorized)
	if account := must(second.Account(t.Context())); account.Name != "alice" {
		t.Errorf("the author is %q", account.Name)
	}
	for _, file := range must(filepath.Glob(c.file + "*")) {
		if bytes.Contains(must(os.ReadFile(file)), []byte(second.token)) {
			t.Errorf("%s holds the token", file)
		}
	}
	check(c.db.Revoke("alice"))
	_, err = second.Submit(t.Context(), pythonBot("", "pass"))
	wantRefusal(t, err, http.StatusUnauthorized)
}

func TestTheLastGoodUploadPlaysOn(t *testing.T) {
	c := newContest(t, "pig", nil)
	alice, good := c.invite("alice"), pythonBot("", "pass")
	first := must(alice.Submit(t.Context(), good))
	if again := must(alice.Submit(t.Context(), good)); again.ID != first.ID {
		t.Error("the same upload counts twice")
	}
	if s := must(alice.Submit(t.Context(), pythonBot("import absent", "pass"))); s.Status != store.Failed || !strings.Contains(s.Report, "absent") {
		t.Errorf("a broken bot gives %+v", s)
	}
	c.awaitGames("alice", 4)

	// This one is let in unchecked, as if it had passed and then lost something that it needs.
	pool, broken := c.Site.Pool, pythonBot("import gone", "pass")
	check(pool.Judge(must(pool.Submit("alice", "", broken)), true, ""))
	c.await("it to be stopped", func() bool { return must(pool.Submissions("alice", 1))[0].Status == store.Stopped })
	all := must(alice.Account(t.Context())).Submissions
	if !strings.Contains(all[0].Report, "gone") || !all[2].Playing {
		t.Errorf("her uploads are %+v", all)
	}
	c.awaitGames("alice", 4)
}

func TestLimitsRefuseAtOnce(t *testing.T) {
	c := newContest(t, "pig", func(c *Config) { c.BehindProxy = true })
	alice := c.invite("alice")
	wantRefusal(t, alice.call(t.Context(), "submissions", []byte("no zip"), nil), http.StatusUnprocessableEntity)

	// No byte of this upload is ever sent.
	conn := must(net.Dial("tcp", strings.TrimPrefix(c.url, "http://")))
	defer conn.Close()
	fmt.Fprintf(conn, "POST /api/submissions HTTP/1.1\r\nHost: x\r\nAuthorization: Bearer %s\r\nContent-Length: %d\r\n\r\n",
		alice.token, bot.MaxArchive+1)
	if answer := string(must(io.ReadAll(conn))); !strings.HasPrefix(answer, "HTTP/1.1 413") {
		t.Errorf("too large an upload gets %.40q", answer)
	}

	pool := c.Site.Pool
	var err error
	for n := 0; n < 21 && err == nil; n++ {
		var s store.Submission
		if s, err = pool.Submit("alice", "", pythonBot(fmt.Sprint(n), "pass")); err == nil {
			check(pool.Judge(s, false, ""))
		}
	}
	_, err = alice.Submit(t.Context(), pythonBot("", "pass"))
	wantRefusal(t, err, http.StatusTooManyRequests)

	defer func(old allowance) { readerRate = old }(readerRate)
	readerRate = allowance{"slow", 1e-9, 2}
	var statuses []int
	for _, from := range []string{"a, 192.0.2.1", "b, 192.0.2.1", "c, 192.0.2.1", "192.0.2.1, 192.0.2.2"} {
		status, _ := c.get("/", "X-Forwarded-For", from)
		statuses = append(statuses, status)
	}
	if !slices.Equal(statuses, []int{200, 200, 429, 200}) {
		t.Errorf("readers get %v", statuses)
	}
}

func TestConnectionsPastTheLimitAreClosed(t *testing.T) {
	listener := &limitedListener{must(net.Listen("tcp", "127.0.0.1:0")), newSlots(9, 1)}
	defer listener.Close()
	accepted := make(chan net.Conn, 9)
	go func() {
		for conn, err := listener.Accept(); err == nil; conn, err = listener.Accept() {
			accepted <- conn
		}
	}()
	dial := func() net.Conn {
		conn := must(net.Dial("tcp", listener.Addr().String()))
		t.Cleanup(func() { conn.Close() })
		return conn
	}
	dial()
	first := <-accepted
	if _, err := dial().Read(make([]byte, 1)); !errors.Is(err, io.EOF) {
		t.Errorf("one too many gets %v", err)
	}
	first.Close()
	dial()
	(<-accepted).Close()
}

func TestTLS(t *testing.T) {
	if _, err := (Config{}).Listen("0.0.0.0:0"); !errors.Is(err, ErrNeedsTLS) {
		t.Errorf("the host gives %v", err)
	}
	if _, err := NewClient("http://ladder.example", "token", nil, zerolog.Nop()); !errors.Is(err, ErrNeedsTLS) {
		t.Errorf("the client gives %v", err)
	}
	sample := httptest.NewTLSServer(nil)
	defer sample.Close()
	c := newContest(t, "pig", func(c *Config) { c.Certificate = &sample.TLS.Certificates[0] })
	authorities := x509.NewCertPool()
	authorities.AddCert(sample.Certificate())
	alice := must(NewClient(strings.Replace(c.url, "http", "https", 1)+"/author.html", must(c.db.Invite("alice")), authorities, zerolog.Nop()))
	must(alice.Account(t.Context()))
	must(alice.dial(t.Context(), alice.api+"connect")).Close()
}

// A cutWire hangs up at the first decision that it is sent.
type cutWire struct{ bot.Wire }

func (w cutWire) Receive(ctx context.Context) ([]byte, error) {
	message, err := w.Wire.Receive(ctx)
	var r request
	if json.Unmarshal(message, &r) == nil && r.Type == "act" {
		return nil, errHungUp
	}
	return message, err
}

func TestADroppedConnectionCostsOnlyThatGame(t *testing.T) {
	c := newContest(t, "pig", nil)
	alice, rules := c.invite("alice"), c.Site.Pool.Game().Rules
	relay, connections := RelayAgent(must(agents.New("scripted", rules, agents.Options{})), rules), 0
	ended := make(chan error)
	go func() {
		ended <- alice.Connect(t.Context(), "one", func(ctx context.Context, dial func() (bot.Wire, error)) error {
			return relay(ctx, func() (bot.Wire, error) {
				line, err := dial()
				if connections++; connections == 1 {
					line = cutWire{line}
				}
				return line, err
			})
		})
	}()
	c.awaitGames("alice", 8)
	if row := c.standing("alice"); len(row.Forfeits) != 1 || row.Forfeits["crash"] != 1 {
		t.Errorf("it forfeited %v", row.Forfeits)
	}
	_, err := alice.dial(t.Context(), alice.api+"connect")
	wantRefusal(t, err, http.StatusConflict)
	check(c.db.Revoke("alice"))
	wantRefusal(t, <-ended, http.StatusUnauthorized)
	c.awaitGames("scripted", 4)
}

func TestASilentConnectionHoldsNobodyElseUp(t *testing.T) {
	c := newContest(t, "pig", nil)
	c.awaitGames("random", 1)
	check(c.db.Add(store.Entry{Name: "third", Spec: "random"}))
	alice := c.invite("alice")
	line := must(alice.dial(t.Context(), alice.api+"connect"))
	defer line.Close()
	must(line.Receive(t.Context()))
	before := must(c.db.FindPool("")).Games
	c.await("more games", func() bool { return must(c.db.FindPool("")).Games > before+4 })
	if line.open.Err() != nil {
		t.Error("the others played only once it was hung up on")
	}
}

func TestABuiltInAgentConnectsInAGameWithSecrets(t *testing.T) {
	c := newContest(t, "blitzkrieg", func(c *Config) {
		check(c.Site.Pool.Store().Add(store.Entry{Name: "house", Spec: "random"}))
	})
	alice, rules := c.invite("alice"), c.Site.Pool.Game().Rules
	go func() {
		_ = alice.Connect(t.Context(), "one", RelayAgent(must(agents.New("random", rules, agents.Options{})), rules))
	}()
	c.awaitGames("alice", 1)
	if row := c.standing("alice"); len(row.Forfeits) > 0 {
		t.Errorf("it forfeited %v", row.Forfeits)
	}
}
