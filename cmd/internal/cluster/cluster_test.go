package cluster

import (
	"bytes"
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"io"
	"net"
	"slices"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/rs/zerolog"

	"github.com/sandtable/sandtable/league/jobs"
)

func noise(size int) []byte { return must(io.ReadAll(io.LimitReader(rand.Reader, int64(size)))) }

func TestEachJobIsPlayedOnceAndTheQueueIsBounded(t *testing.T) {
	t.Parallel()
	r, tasks := newRig(t, listen), newTasks(100)
	ended := r.start(t.Context(), 0, tasks)
	r.journal.await(t, "waiting for workers")
	if held := must(must(r.js.Stream(t.Context(), r.store("jobs"))).Info(t.Context())).State.Msgs; held != 2 {
		t.Errorf("without workers the queue holds %d jobs, want 2", held)
	}
	r.startWorker(Worker{Name: "one\x1b[2J", Threads: 3}, echo)
	wantFate(t, ended, tasks, "accepted")
	if s := r.Status(); len(s.Workers) != 1 || s.Workers[0].Name != "one [2J" || s.Workers[0].Games != 100 || s.Workers[0].Rate <= 0 {
		t.Errorf("the status is %+v", s)
	}
}

func TestLargeThingsFitASmallServer(t *testing.T) {
	t.Parallel()
	s := serve(t, 0, 8<<10)
	r, tasks, file := newRig(t, Settings{URL: s.ClientURL()}), newTasks(3), jobs.NewFile(noise(100_000))
	for _, task := range tasks {
		task.order = jobs.Order{Body: noise(50_000), Files: []jobs.File{file}}
	}
	r.startWorker(Worker{}, func(ctx context.Context, site *jobs.Site, body []byte) ([]byte, error) {
		if content, err := site.Fetch(ctx, file.Hash); err != nil || !bytes.Equal(content, file.Content) {
			return nil, fmt.Errorf("the file is not the same: %w", err)
		}
		return body, nil
	})
	wantFate(t, r.start(t.Context(), 0, tasks), tasks, "accepted")
	for range 2 {
		wantFate(t, r.start(t.Context(), 0, nil), nil, "")
	}
	if left, _ := r.queue.objects.List(t.Context()); len(left) > 0 {
		t.Errorf("%d objects are left in the store", len(left))
	}

	_, err := Coordinate(t.Context(), r.settings, zerolog.Nop())
	wantError(t, err, "another run is using the queue")
	if err := r.Close(); err != nil || must(s.Jsz(nil)).Streams != 0 {
		t.Errorf("closing gave the error %v, or left streams on the server", err)
	}
}

func TestLongJobKeepsItsClaim(t *testing.T) {
	t.Parallel()
	r, tasks := newRig(t, listen), newTasks(1)
	var calls atomic.Int32
	r.startWorker(Worker{Threads: 2}, func(_ context.Context, _ *jobs.Site, body []byte) ([]byte, error) {
		calls.Add(1)
		time.Sleep(2 * claimTime)
		return body, nil
	})
	if wantFate(t, r.start(t.Context(), 0, tasks), tasks, "accepted"); calls.Load() != 1 {
		t.Errorf("the job was given out %d times", calls.Load())
	}
}

func TestJobThatAlwaysFailsIsSetAside(t *testing.T) {
	t.Parallel()
	r, tasks := newRig(t, listen), newTasks(6)
	var tries [6]atomic.Int32
	r.startWorker(Worker{Name: "w", Threads: 3}, func(_ context.Context, _ *jobs.Site, body []byte) ([]byte, error) {
		switch try := tries[body[0]-'0'].Add(1); {
		case body[0] == '0':
			return []byte("detail"), errors.New("out of cheese")
		case body[0] == '1':
			panic("redo from start")
		case body[0] == '2', body[0] == '3' && try == 1:
			return []byte("nonsense"), nil
		case body[0] == '4' && try == 1:
			return nil, errors.New("a passing fault")
		}
		return body, nil
	})
	wantFate(t, r.start(t.Context(), 0, tasks), tasks[3:], "accepted")
	for i, words := range []string{"on the worker w: out of cheese [detail]", "panic: redo from start", `refused: "nonsense" is wrong`} {
		if wantFate(t, nil, tasks[i:i+1], words); tries[i].Load() > attempts {
			t.Errorf("job %d had %d attempts", i, tries[i].Load())
		}
	}
	if s := r.Status(); s.SetAside != 3 {
		t.Errorf("the status is %+v", s)
	}
}

// relay passes connections on to a port, and holds up what they send while the lock is held.
func relay(t *testing.T, port int) (url string, gate *sync.Mutex) {
	listener, gate := must(net.Listen("tcp", "127.0.0.1:0")), new(sync.Mutex)
	t.Cleanup(func() { _ = listener.Close() })
	go func() {
		near, err := listener.Accept()
		if err != nil {
			return
		}
		far := must(net.Dial("tcp", fmt.Sprint("127.0.0.1:", port)))
		defer near.Close()
		defer far.Close()
		go func() { _, _ = io.Copy(near, far) }()
		for buffer := make([]byte, 4096); err == nil; {
			var n int
			n, err = near.Read(buffer)
			gate.Lock()
			_, _ = far.Write(buffer[:n])
			gate.Unlock()
		}
	}()
	return listener.Addr().String(), gate
}

func TestCutOffWorkerLosesNoGameAndCountsNoneTwice(t *testing.T) {
	t.Parallel()
	r, tasks := newRig(t, listen), newTasks(1)
	url, gate := relay(t, portOf(r.server.Server))
	cut, once := make(chan bool), new(sync.Once)
	r.startWorker(Worker{Settings: Settings{URL: url, Queue: "test"}}, func(_ context.Context, _ *jobs.Site, body []byte) ([]byte, error) {
		once.Do(func() { gate.Lock(); close(cut) })
		return body, nil
	})
	ended := r.start(t.Context(), 0, tasks)
	<-cut
	r.startWorker(Worker{}, echo)
	wantFate(t, ended, tasks, "accepted")

	gate.Unlock()
	for r.Status().Dropped == 0 {
		later := newTasks(1)
		wantFate(t, r.start(t.Context(), 0, later), later, "accepted")
	}
	wantFate(t, nil, tasks, "accepted")
}

// stall returns a handler that never finishes, and a channel that is closed once it has a job.
func stall() (handle, chan struct{}) {
	holding := make(chan struct{})
	hold := sync.OnceFunc(func() { close(holding) })
	return func(ctx context.Context, _ *jobs.Site, _ []byte) ([]byte, error) {
		hold()
		<-ctx.Done()
		return nil, ctx.Err()
	}, holding
}

func TestServerThatForgetsEverything(t *testing.T) {
	t.Parallel()
	s := serve(t, 0, 0)
	r, tasks, file := newRig(t, Settings{URL: s.ClientURL()}), newTasks(10), jobs.NewFile([]byte("model"))
	for _, task := range tasks {
		task.order.Files = []jobs.File{file}
	}
	ended := r.start(t.Context(), 0, tasks)
	handle, holding := stall()
	r.startWorker(Worker{}, handle)
	<-holding
	port := portOf(s)
	s.Shutdown()
	s.WaitForShutdown()
	r.startWorker(Worker{}, func(ctx context.Context, site *jobs.Site, body []byte) ([]byte, error) {
		_, err := site.Fetch(ctx, file.Hash)
		return body, err
	})
	r.journal.await(t, "waiting for the server")
	serve(t, port, 0)
	wantFate(t, ended, tasks, "accepted")
}

func TestOwnThreadsNeedNoWorker(t *testing.T) {
	t.Parallel()
	r, tasks := newRig(t, listen), newTasks(5)
	wantFate(t, r.start(t.Context(), 2, tasks), tasks, "played")

	// They also take what a worker hands back as it leaves, and what waited behind that.
	handle, holding := stall()
	worker := r.startWorker(Worker{}, handle)
	for r.threads[plain] == 0 {
		_ = r.countThreads(t.Context())
		time.Sleep(5 * time.Millisecond)
	}
	tasks = newTasks(5)
	ended := r.start(t.Context(), 1, tasks)
	<-holding
	worker.stop()
	if wantFate(t, ended, tasks, "played"); worker.wait() != nil {
		t.Errorf("the worker left with the error %v", worker.wait())
	}
}

func TestBotsGoOnlyToWorkersThatAllowThem(t *testing.T) {
	t.Parallel()
	r, tasks := newRig(t, listen), newTasks(6)
	for _, task := range tasks[:3] {
		task.order.Bots = true
	}
	ended := r.start(t.Context(), 0, tasks)
	r.startWorker(Worker{}, func(_ context.Context, _ *jobs.Site, body []byte) ([]byte, error) {
		if body[0] < '3' {
			t.Errorf("the job %s went to a worker without bots", body)
		}
		return body, nil
	})
	r.journal.await(t, "--allow-exec")
	r.startWorker(Worker{Name: "bare", Site: jobs.Site{AllowBots: true}}, func(_ context.Context, _ *jobs.Site, body []byte) ([]byte, error) {
		if body[0] < '3' {
			return nil, jobs.ErrNoBot
		}
		return body, nil
	})
	r.journal.await(t, `"worker":"bare","message":"a worker hands a job back`)
	r.startWorker(Worker{Site: jobs.Site{AllowBots: true}}, echo)
	wantFate(t, ended, tasks, "accepted")
}

// It is not parallel, as it changes the protocol.
func TestWrongWorkersAreTurnedAway(t *testing.T) {
	r, tasks := newRig(t, listen), newTasks(1)
	protocol = "3"
	wantError(t, r.startWorker(Worker{Name: "new"}, echo).wait(), "this worker speaks protocol 3, and the coordinator 2")
	protocol = "2"
	r.journal.await(t, `"worker":"new","message":"a worker is turned away: this worker speaks protocol 3`)

	// However many of them there are, they use up none of a job's attempts.
	ended := r.start(t.Context(), 0, tasks)
	for range attempts + 1 {
		wantError(t, r.startWorker(Worker{Name: "odd"}, func(context.Context, *jobs.Site, []byte) ([]byte, error) {
			return nil, fmt.Errorf("%w: other rules", jobs.ErrUnfit)
		}).wait(), "other rules")
	}
	r.journal.await(t, `"worker":"odd","message":"a worker is turned away`)
	r.startWorker(Worker{}, echo)
	wantFate(t, ended, tasks, "accepted")
}

func TestRates(t *testing.T) {
	var counts tally
	at := func(second int) time.Time { return time.Unix(int64(second), 0) }
	for second := 1; second <= 100; second++ {
		counts.add(at(second), "steady", 2+second/51, 1500, time.Second)
	}
	counts.add(at(50), "gone", 1, 0, time.Second)
	counts.add(at(60), "slow", 10, 0, time.Minute)
	counts.dropped = 4
	s := counts.status(at(100))
	if want := []Share{{"steady", 250, 150_000, 3}, {"slow", 10, 0, 0.1}, {"gone", 1, 0, 0}}; !slices.Equal(s.Workers, want) {
		t.Errorf("got %v, want %v", s.Workers, want)
	}
	if got, want := s.String(), "3.1 games/s: steady 3.0, slow 0.1; 4 dropped as too late"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestAStreamGoesOnWhileAJobIsOut(t *testing.T) {
	t.Parallel()
	r, tasks, file := newRig(t, listen), newTasks(2), jobs.NewFile(noise(1000))
	tasks[1].order.Files = []jobs.File{file}
	ready, more, second := make(chan jobs.Job, 1), make(chan struct{}, 1), make(chan struct{})
	ready <- tasks[0]
	// The first job ends only after the second, which does not exist until the first has begun.
	r.startWorker(Worker{Threads: 2}, func(ctx context.Context, site *jobs.Site, body []byte) ([]byte, error) {
		if string(body) == "0" {
			ready <- tasks[1]
			more <- struct{}{}
			<-second
			return body, nil
		}
		defer close(second)
		// The file has come ahead of its job.
		must(0, r.queue.objects.Delete(ctx, file.Hash))
		_, err := site.Fetch(ctx, file.Hash)
		return body, err
	})
	err := r.Run(t.Context(), jobs.Batch{Kind: "test", Games: 1, More: more, Next: func(int) jobs.Job {
		select {
		case job := <-ready:
			return job
		default:
			return nil
		}
	}})
	if wantFate(t, nil, tasks, "accepted"); err != nil {
		t.Error(err)
	}
}
