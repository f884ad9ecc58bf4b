package cluster

import (
	"bytes"
	"cmp"
	"context"
	"fmt"
	"net"
	"os"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/nats-io/nats-server/v2/server"
	"github.com/rs/zerolog"

	"github.com/sandtable/sandtable/league/jobs"
)

func TestMain(m *testing.M) {
	claimTime = time.Second
	// The user's token goes here.
	home := must(os.MkdirTemp("", "home"))
	for _, variable := range []string{"HOME", "XDG_CONFIG_HOME", "AppData"} {
		must(0, os.Setenv(variable, home))
	}
	status := m.Run()
	must(0, os.RemoveAll(home))
	os.Exit(status)
}

// must is for the set-up of a test, which has no reason to fail.
func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func wantError(t *testing.T, err error, words string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), words) {
		t.Errorf("got the error %v, want one that says %q", err, words)
	}
}

// A journal is a log that tests can wait on.
type journal struct {
	mu   sync.Mutex
	text bytes.Buffer
}

func (j *journal) Write(p []byte) (int, error) {
	j.mu.Lock()
	defer j.mu.Unlock()
	return j.text.Write(p)
}

func (j *journal) String() string {
	j.mu.Lock()
	defer j.mu.Unlock()
	return j.text.String()
}

func (j *journal) await(t *testing.T, words string) {
	t.Helper()
	for start := time.Now(); !strings.Contains(j.String(), words); time.Sleep(5 * time.Millisecond) {
		if time.Since(start) > 2*time.Minute {
			t.Fatalf("the log does not say %q:\n%s", words, j)
		}
	}
}

// serve starts a server with an empty store, as an existing cluster. Port 0 picks one.
func serve(t *testing.T, port int, maxPayload int32) *server.Server {
	return serveWith(t, &server.Options{Port: port, MaxPayload: maxPayload})
}

func serveWith(t *testing.T, o *server.Options) *server.Server {
	o.Host, o.Port, o.JetStream, o.StoreDir, o.NoSigs = "127.0.0.1", cmp.Or(o.Port, server.RANDOM_PORT), true, t.TempDir(), true
	s := must(server.NewServer(o))
	s.Start()
	t.Cleanup(func() { s.Shutdown(); s.WaitForShutdown() })
	if !s.ReadyForConnections(time.Minute) {
		t.Fatal("the server did not start")
	}
	return s
}

func portOf(s *server.Server) int { return s.Addr().(*net.TCPAddr).Port }

// A rig is a coordinator, with the settings that reach it.
type rig struct {
	*Coordinator
	t        *testing.T
	settings Settings
	journal  *journal
}

func newRig(t *testing.T, s Settings) *rig {
	s.Queue = "test"
	r := &rig{t: t, settings: s, journal: new(journal)}
	r.Coordinator = must(Coordinate(t.Context(), s, zerolog.New(r.journal)))
	t.Cleanup(func() { _ = r.Close() })
	if s.Listen != "" {
		r.settings = Settings{Queue: s.Queue, URL: r.server.url}
	}
	return r
}

var listen = Settings{Listen: "127.0.0.1:0"}

// A handle is a handler in one function.
type handle func(ctx context.Context, site *jobs.Site, body []byte) ([]byte, error)

func echo(_ context.Context, _ *jobs.Site, body []byte) ([]byte, error) { return body, nil }

type testHandler struct {
	handle
	site *jobs.Site
}

func (h testHandler) Close() error { return nil }
func (h testHandler) Handle(ctx context.Context, body []byte) ([]byte, error) {
	return h.handle(ctx, h.site, body)
}

// A hand is a worker in the background.
type hand struct {
	stop context.CancelFunc
	wait func() error
}

// startWorker starts a worker, by default one thread with the rig's settings.
func (r *rig) startWorker(w Worker, h handle) hand {
	if w.URL == "" {
		w.Settings = r.settings
	}
	w.Threads, w.Log = max(w.Threads, 1), zerolog.New(r.journal)
	w.Handlers = map[string]func(*jobs.Site) jobs.Handler{"test": func(site *jobs.Site) jobs.Handler { return testHandler{h, site} }}
	ctx, stop := context.WithCancel(r.t.Context())
	ended := make(chan error, 1)
	go func() {
		_, err := w.Work(ctx)
		ended <- err
	}()
	wait := sync.OnceValue(func() error { return <-ended })
	r.t.Cleanup(func() { _ = wait() })
	return hand{stop, wait}
}

// A task is a job of one game, whose sound result is its order's body.
type task struct {
	order jobs.Order
	// fates holds what became of it, which should be one thing.
	fates []string
}

func newTasks(n int) []*task {
	tasks := make([]*task, n)
	for i := range tasks {
		tasks[i] = &task{order: jobs.Order{Body: fmt.Append(nil, i)}}
	}
	return tasks
}

func (t *task) Games() int                 { return 1 }
func (t *task) Order() (jobs.Order, error) { return t.order, nil }

func (t *task) Play(context.Context, int) error {
	t.fates = append(t.fates, "played")
	return nil
}

func (t *task) Accept(result []byte) error {
	if !bytes.Equal(result, t.order.Body) {
		return fmt.Errorf("%.20q is wrong", result)
	}
	t.fates = append(t.fates, "accepted")
	return nil
}

func (t *task) SetAside(cause error, detail []byte) error {
	t.fates = append(t.fates, fmt.Sprintf("set aside: %v [%s]", cause, detail))
	return nil
}

// start runs tasks in the background, with some threads of the coordinator's own.
func (r *rig) start(ctx context.Context, threads int, tasks []*task) <-chan error {
	ended := make(chan error, 1)
	go func() {
		ended <- r.Run(ctx, jobs.Batch{Kind: "test", Games: len(tasks), Threads: threads, Next: func(int) jobs.Job {
			next := tasks[0]
			tasks = tasks[1:]
			return next
		}})
	}()
	return ended
}

// wantFate waits for a run, and wants each task to have had one fate, which holds some words.
func wantFate(t *testing.T, ended <-chan error, tasks []*task, words string) {
	t.Helper()
	if ended != nil {
		if err := <-ended; err != nil {
			t.Fatal(err)
		}
	}
	for _, task := range tasks {
		if len(task.fates) != 1 || !strings.Contains(task.fates[0], words) {
			t.Errorf("the job %.10q was %q, want just %q", task.order.Body, task.fates, words)
		}
	}
}
