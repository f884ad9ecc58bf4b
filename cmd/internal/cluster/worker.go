package cluster

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"github.com/nats-io/nats.go"
	"github.com/nats-io/nats.go/jetstream"
	"github.com/rs/zerolog"
	"golang.org/x/sync/errgroup"
	"golang.org/x/sync/singleflight"

	"github.com/sandtable/sandtable/league/jobs"
)

// keptFiles is how many fetched files a worker keeps, so that its threads need not each fetch them.
const keptFiles = 16

// A Worker plays the jobs of whichever coordinator has its queue.
type Worker struct {
	Settings
	Name    string
	Threads int
	// Site is copied for each thread, and given its Fetch.
	Site jobs.Site
	// Handlers makes a thread's handler for each kind of job.
	Handlers map[string]func(*jobs.Site) jobs.Handler
	Log      zerolog.Logger
}

// A session is a worker at work.
type session struct {
	Worker
	*connection
	games atomic.Int64

	// joining guards queue, which is nil while there is no coordinator.
	joining sync.Mutex
	queue   *queue

	fetching singleflight.Group
	filing   sync.Mutex
	files    []jobs.File
}

// Work plays until ctx ends, which is no error, or until it is turned away. It
// waits for a server or coordinator that is not there. It returns the games that it played.
func (w Worker) Work(ctx context.Context) (games int, err error) {
	if err := w.Check(); err != nil {
		return 0, err
	}
	w.Name = printable(w.Name, maxName)
	s := &session{Worker: w}
	s.connection, err = w.connect(ctx)
	if s.connection == nil {
		return 0, err
	}
	defer s.conn.Close()
	if _, err := s.conn.Subscribe(s.subject("files"), func(m *nats.Msg) { s.keep(jobs.NewFile(m.Data)) }); err != nil {
		return 0, err
	}

	group, working := errgroup.WithContext(ctx)
	// What the threads hold when they stop, they have a moment to hand in.
	leaving, cancel := context.WithCancel(context.WithoutCancel(ctx))
	defer cancel()
	context.AfterFunc(working, func() { time.AfterFunc(shutdownTime, cancel) })
	for range w.Threads {
		group.Go(func() error { return newThread(s).run(working, leaving) })
	}
	if err = group.Wait(); err != nil {
		s.notify("is turned away: %v", err)
	} else {
		s.notify("leaves")
	}
	_ = s.conn.FlushTimeout(shutdownTime)
	return int(s.games.Load()), err
}

// connect returns no connection and no error if ctx ends first.
func (w Worker) connect(ctx context.Context) (*connection, error) {
	d := dialler{Settings: w.Settings, log: w.Log, runsPrograms: w.Site.AllowBots}
	if err := d.expectEmbedded(); err != nil {
		return nil, err
	}
	for first := true; ; first = false {
		l, err := d.dial(ctx)
		if err != nil && ctx.Err() != nil {
			return nil, nil
		}
		if !absent(err) {
			return l, err
		}
		if first {
			w.Log.Info().AnErr("cause", err).Msg("waiting for the server")
		}
		if !sleep(ctx, pause) {
			return nil, nil
		}
	}
}

// absent tells a server that is not there, or that went away as we came, from one that refuses us.
func absent(err error) bool {
	op, network := errors.AsType[*net.OpError](err)
	gone := errors.Is(err, nats.ErrNoServers) || errors.Is(err, io.EOF) || network && op.Op != "remote error"
	return gone && !errors.Is(err, nats.ErrTLS)
}

// notify sends a line for the coordinator's log, if one is listening.
func (s *session) notify(format string, args ...any) {
	text := printable(fmt.Sprintf(format, args...), maxReason)
	_ = s.conn.Publish(s.subject("notices"), []byte(s.Name+"\n"+text))
}

// join returns the queue, once there is one. It returns none if ctx ends first.
func (s *session) join(ctx context.Context) (*queue, error) {
	s.joining.Lock()
	defer s.joining.Unlock()
	for s.queue == nil && ctx.Err() == nil {
		q, err := s.findQueue(ctx)
		_, foreign := errors.AsType[protocolError](err)
		switch {
		case foreign:
			return nil, err
		case err == nil:
			s.queue = q
			s.Log.Info().Str("queue", s.Queue).Int("threads", s.Threads).Msg("playing")
			s.notify("joins, to play %d at once", s.Threads)
			continue
		case s.conn.IsClosed():
			return nil, s.lost()
		case errors.Is(err, jetstream.ErrStreamNotFound):
			s.warn("waiting for a run", nil)
		case s.conn.IsConnected() && ctx.Err() == nil:
			s.warn("waiting for the queue", err)
		}
		sleep(ctx, pause)
	}
	return s.queue, nil
}

// leave forgets a queue that does not answer, so that its successor is checked.
func (s *session) leave(q *queue) {
	s.joining.Lock()
	defer s.joining.Unlock()
	if s.queue == q {
		s.queue = nil
	}
}

// fetch returns the file that has a hash.
func (s *session) fetch(ctx context.Context, q *queue, hash string) ([]byte, error) {
	file, err, _ := s.fetching.Do(hash, func() (any, error) {
		s.filing.Lock()
		files := s.files
		s.filing.Unlock()
		if i := slices.IndexFunc(files, func(f jobs.File) bool { return f.Hash == hash }); i >= 0 {
			return files[i], nil
		}
		var file jobs.File
		err := retry(ctx, func() error {
			content, err := s.download(ctx, q, hash)
			file = jobs.NewFile(content)
			return err
		})
		if err == nil && file.Hash != hash {
			err = errors.New("its content has another hash")
		}
		if err != nil {
			return file, fmt.Errorf("fetching the file %.12s: %w", hash, err)
		}
		s.keep(file)
		return file, nil
	})
	return file.(jobs.File).Content, err
}

func (s *session) keep(file jobs.File) {
	s.filing.Lock()
	defer s.filing.Unlock()
	s.files = append(s.files[max(len(s.files)+1-keptFiles, 0):], file)
}

// retry repeats an exchange through a break in the connection, or a full queue,
// for as long as a transfer may take. So a game that is played is seldom played again.
func retry(ctx context.Context, exchange func() error) error {
	for start := time.Now(); ; {
		err := exchange()
		final := err == nil || errors.Is(err, jetstream.ErrObjectNotFound)
		if final || time.Since(start) > transferTime || !sleep(ctx, pause) {
			return err
		}
	}
}
