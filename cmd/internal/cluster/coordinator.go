package cluster

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"sync"
	"time"

	"github.com/nats-io/nats.go"
	"github.com/nats-io/nats.go/jetstream"
	"github.com/rs/zerolog"

	"github.com/sandtable/sandtable/league/jobs"
)

// receivers is how many results are fetched at once.
const receivers = 4

// A Coordinator is a [jobs.Runner] that shares its batches with workers. It is for
// one goroutine at a time.
type Coordinator struct {
	// Progress, if set, is told now and then during Run who is playing.
	Progress func(Status)

	*connection
	server  *embedded
	storage storage
	queue   *queue
	// broken is set while the server may lack what it was sent.
	broken bool
	// threads counts those of the workers in each lane, as the server last saw them.
	threads [laneCount]int
	// botsSeen is when it last saw one in the lane of bots, where none shows while it plays another job.
	botsSeen time.Time
	ticker   *time.Ticker

	reports   chan report
	stop      context.CancelFunc
	receiving sync.WaitGroup

	batches int
	shared  map[string]sharedFile
	// pace is the time that a thread takes for a game, by kind of batch.
	pace  map[string]time.Duration
	tally tally
}

// A sharedFile is one in the object store.
type sharedFile struct {
	stored time.Time
	// batch is the last that needed it.
	batch int
}

// A report is a worker's answer to a job.
type report struct {
	header
	body []byte
	// fault is why it cannot be read.
	fault error
}

// Coordinate opens a queue, in place of any that a former coordinator left. The caller closes it.
func Coordinate(ctx context.Context, s Settings, log zerolog.Logger) (_ *Coordinator, err error) {
	if err := s.Check(); err != nil {
		return nil, err
	}
	c := &Coordinator{
		storage: storage{jetstream.FileStorage, 1}, ticker: time.NewTicker(pause), reports: make(chan report),
		shared: map[string]sharedFile{}, pace: map[string]time.Duration{},
	}
	if s.Listen != "" {
		if s.Token == "" && s.CA == "" {
			if s.Token, err = userToken(); err != nil {
				return nil, fmt.Errorf("cannot keep a token for workers, so give one with --token-file: %w", err)
			}
		}
		if c.server, err = embed(s); err != nil {
			return nil, err
		}
		c.storage.medium = jetstream.MemoryStorage
		log.Info().Str("nats", c.server.url).Msg("workers can join")
	}
	d := dialler{Settings: s, log: log, own: c.server}
	c.connection, err = d.dial(ctx)
	if err == nil {
		err = c.takeOver(ctx)
	}
	if err != nil {
		return nil, errors.Join(err, c.Close())
	}
	ctx, c.stop = context.WithCancel(context.Background())
	for range receivers {
		c.receiving.Go(func() { c.receive(ctx) })
	}
	return c, nil
}

// takeOver makes the queue ours, unless its coordinator is alive.
func (c *Coordinator) takeOver(ctx context.Context) error {
	probe, cancel := context.WithTimeout(ctx, probeTime)
	defer cancel()
	if _, err := c.conn.RequestWithContext(probe, c.subject("coordinator"), nil); err == nil {
		return fmt.Errorf("another run is using the queue %q on this cluster: name another with --queue", c.names)
	}
	_, answering := c.conn.Subscribe(c.subject("coordinator"), func(m *nats.Msg) { _ = m.Respond(nil) })
	_, hearing := c.conn.Subscribe(c.subject("notices"), c.logNotice)
	if err := errors.Join(answering, hearing); err != nil {
		return err
	}
	err := c.js.DeleteStream(ctx, c.store("jobs"))
	if errors.Is(err, nats.ErrNoResponders) {
		return errors.New("the server does not offer JetStream: start it with -js")
	}
	if err == nil || errors.Is(err, jetstream.ErrStreamNotFound) {
		err = c.openQueue(ctx)
	}
	if err != nil {
		return fmt.Errorf("cannot open the queue: %w", err)
	}
	return nil
}

// openQueue makes the queue. On a cluster it has replicas, unless there are too few nodes or the account is too small.
func (c *Coordinator) openQueue(ctx context.Context) (err error) {
	if c.conn.ConnectedClusterName() != "" {
		c.storage.replicas = clusterReplicas
		c.queue, err = c.createQueue(ctx, c.storage)
		if _, refused := errors.AsType[*jetstream.APIError](err); !refused {
			return err
		}
		c.warn("the cluster keeps only one copy of the queue, so the run will wait if that node goes down", err)
		c.storage.replicas = 1
		_ = c.deleteQueue(ctx) // Some parts were never made.
	}
	c.queue, err = c.createQueue(ctx, c.storage)
	return err
}

// logNotice logs what a worker tells: its name, and on the next line what it does.
func (c *Coordinator) logNotice(m *nats.Msg) {
	name, text, _ := strings.Cut(string(m.Data), "\n")
	if text == "" {
		// The first protocol sends one sentence.
		c.log.Info().Msg(printable(name, maxReason))
		return
	}
	c.log.Info().Str("worker", printable(name, maxName)).Msg("a worker " + printable(text, maxReason))
}

// Close removes the queue, and stops an embedded server. Workers wait for the next run.
func (c *Coordinator) Close() error {
	c.ticker.Stop()
	if c.stop != nil {
		c.stop()
		c.receiving.Wait()
	}
	if c.queue != nil && c.server == nil {
		ctx, cancel := context.WithTimeout(context.Background(), shutdownTime)
		defer cancel()
		if err := c.deleteQueue(ctx); err != nil {
			c.log.Warn().Msg("the queue stays on the server until the next run replaces it")
		}
	}
	if c.connection != nil {
		c.conn.Close()
	}
	if c.server != nil {
		return c.server.close()
	}
	return nil
}

// Status says who has played what so far.
func (c *Coordinator) Status() Status { return c.tally.status(time.Now()) }

// receive passes results on until ctx ends. It may acknowledge them first: if this
// process dies, the next one posts its own jobs.
func (c *Coordinator) receive(ctx context.Context) {
	for ctx.Err() == nil {
		msg, err := c.pull(ctx, c.queue.results)
		if err != nil {
			sleep(ctx, pause)
			continue
		}
		_ = msg.Ack() // If that is lost, the result comes again and is dropped.
		var r report
		if r.header, err = readHeader(msg); err != nil {
			continue
		}
		r.body = msg.Data()
		if r.Object != "" {
			r.body, r.fault = c.download(ctx, c.queue, resultObject(r.Object))
			c.discard(ctx, c.queue, resultObject(r.Object))
		}
		select {
		case c.reports <- r:
		case <-ctx.Done():
		}
	}
}

// resultObject keeps results apart from files, so that no result can have one deleted.
func resultObject(name string) string { return "result-" + name }

// countThreads counts the workers' threads: each waits for a job or holds one.
func (c *Coordinator) countThreads(ctx context.Context) error {
	ctx, cancel := c.attempt(ctx, requestTime)
	defer cancel()
	for lane, consumer := range c.queue.lanes {
		info, err := consumer.Info(ctx)
		if err != nil {
			return err
		}
		c.threads[lane] = info.NumWaiting + info.NumAckPending
	}
	if c.threads[bots] > 0 {
		c.botsSeen = time.Now()
	}
	return nil
}

// share sees that files are in the object store, with at least half their life ahead. If
// all workers will need them, it also sends each out once, so that none waits to fetch it.
func (c *Coordinator) share(ctx context.Context, files []jobs.File, everyone bool) error {
	for _, file := range files {
		known, seen := c.shared[file.Hash]
		if everyone && !seen && len(file.Content) <= c.room() {
			_ = c.conn.Publish(c.subject("files"), file.Content) // A worker that misses it fetches it.
		}
		stored := known.stored
		if stored.IsZero() {
			// To replace a file that is there would cut off those who are reading it.
			attempt, cancel := c.attempt(ctx, requestTime)
			if info, err := c.queue.objects.GetInfo(attempt, file.Hash); err == nil {
				stored = info.ModTime
			}
			cancel()
		}
		if time.Since(stored) > objectLife/2 {
			if err := c.upload(ctx, c.queue, file.Hash, file.Content); err != nil {
				return err
			}
			stored = time.Now()
		}
		c.shared[file.Hash] = sharedFile{stored, c.batches}
	}
	return nil
}

// dropUnusedFiles deletes the files that neither of the last two batches needed.
func (c *Coordinator) dropUnusedFiles(ctx context.Context) {
	for hash, file := range c.shared {
		if file.batch < c.batches-1 {
			c.discard(ctx, c.queue, hash)
			delete(c.shared, hash)
		}
	}
}
