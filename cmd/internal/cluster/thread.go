package cluster

import (
	"bytes"
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"sync"
	"time"

	"github.com/nats-io/nats.go/jetstream"
	"golang.org/x/sync/errgroup"

	"github.com/sandtable/sandtable/league/jobs"
)

// A thread plays one job at a time.
type thread struct {
	*session
	// turn is held to play, and guards the rest. Lanes get it in the order in which they ask.
	turn     chan struct{}
	site     jobs.Site
	handlers map[string]jobs.Handler
}

func newThread(s *session) *thread {
	return &thread{session: s, turn: make(chan struct{}, 1), site: s.Site, handlers: map[string]jobs.Handler{}}
}

// run serves the lanes that the worker may. It plays until ctx ends, and hands in until leaving does.
func (t *thread) run(ctx, leaving context.Context) error {
	defer t.closeHandlers()
	group, ctx := errgroup.WithContext(ctx)
	group.Go(func() error { return t.serve(ctx, leaving, plain) })
	if t.Site.AllowBots {
		group.Go(func() error { return t.serve(ctx, leaving, bots) })
	}
	return group.Wait()
}

func (t *thread) acquire() (release func()) {
	t.turn <- struct{}{}
	return func() { <-t.turn }
}

// closeHandlers also closes the bots that they keep.
func (t *thread) closeHandlers() {
	for kind, handler := range t.handlers {
		if err := handler.Close(); err != nil {
			t.Log.Warn().Err(err).Str("kind", kind).Msg("a handler did not close")
		}
		delete(t.handlers, kind)
	}
}

// serve takes a lane's jobs whenever the thread is free. It hands each in while it plays the next.
func (t *thread) serve(ctx, leaving context.Context, l lane) error {
	var handing sync.WaitGroup
	defer handing.Wait()
	for ctx.Err() == nil {
		t.acquire()()
		q, err := t.join(ctx)
		if q == nil {
			return err
		}
		msg, err := t.pull(ctx, q.lanes[l])
		if err != nil {
			t.leave(q)
			release := t.acquire()
			t.closeHandlers()
			release()
			sleep(ctx, pause)
			continue
		}
		c := newClaim(msg, q)
		c.play(ctx, t)
		handing.Wait()
		handing.Go(func() { t.submit(leaving, c) })
		switch {
		case c.err == nil || ctx.Err() != nil:
		case errors.Is(c.err, jobs.ErrUnfit):
			return c.err
		case errors.Is(c.err, jobs.ErrNoBot):
			if t.warn("a job is handed back", c.err) {
				t.notify("hands a job back: %v", c.err)
			}
			sleep(ctx, claimTime)
		default:
			// A worker that fails quickly must not take every job.
			t.warn("a job failed", c.err)
			sleep(ctx, c.delay())
		}
	}
	return nil
}

// A claim is a job in a worker's hands, and then its outcome.
type claim struct {
	msg    jetstream.Msg
	queue  *queue
	header header
	// attempt counts from 1.
	attempt int
	// release stops the signs of life that keep the job ours.
	release context.CancelFunc

	result []byte
	err    error
}

func newClaim(msg jetstream.Msg, q *queue) *claim {
	c := &claim{msg: msg, queue: q, attempt: 1}
	if metadata, err := msg.Metadata(); err == nil {
		c.attempt = int(metadata.NumDelivered)
	}
	var held context.Context
	held, c.release = context.WithCancel(context.Background())
	beat := claimTime / 5
	go func() {
		for sleep(held, beat) {
			_ = msg.InProgress()
		}
	}()
	return c
}

// delay is the wait before a job that has failed is tried again.
func (c *claim) delay() time.Duration { return time.Duration(c.attempt) * claimTime / 50 }

// play gives the claim its outcome. The header has no outcome if the job is to be tried again.
func (c *claim) play(ctx context.Context, t *thread) {
	defer t.acquire()()
	start := time.Now()
	c.header, c.err = readHeader(c.msg)
	if c.attempt > attempts {
		c.err = errors.New("each worker that took it failed, died or was cut off")
	}
	if c.err == nil {
		c.result, c.err = t.handle(ctx, c)
	}
	// The handler uses its memory again while this is submitted.
	c.result = bytes.Clone(c.result)
	if err := checkSize(c.result); err != nil {
		c.result, c.err = nil, err
	}
	c.header = header{Job: c.header.Job, Games: c.header.Games, Worker: t.Name, Time: time.Since(start)}
	switch {
	case c.err == nil:
		c.header.Outcome = played
	case ctx.Err() != nil || errors.Is(c.err, jobs.ErrUnfit) || errors.Is(c.err, jobs.ErrNoBot):
		c.header.Outcome = returned
	case c.attempt >= attempts:
		c.header.Outcome, c.header.Reason = failed, printable(c.err.Error(), maxReason)
	}
}

// handle turns a panic into an error, or one bad job would take worker after worker with it.
func (t *thread) handle(ctx context.Context, c *claim) (result []byte, err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("panic: %v", cause)
			t.closeHandlers()
		}
	}()
	t.site.Fetch = func(ctx context.Context, hash string) ([]byte, error) { return t.fetch(ctx, c.queue, hash) }
	kind := c.header.Kind
	if t.Handlers[kind] == nil {
		return nil, fmt.Errorf("%w: it knows no job of the kind %.20q", jobs.ErrUnfit, kind)
	}
	if t.handlers[kind] == nil {
		t.handlers[kind] = t.Handlers[kind](&t.site)
	}
	body := c.msg.Data()
	if c.header.Object != "" {
		body, err = t.site.Fetch(ctx, c.header.Object)
	}
	if err != nil {
		return nil, err
	}
	return t.handlers[kind].Handle(ctx, body)
}

// submit acknowledges a job only once the server has stored the answer. Whatever
// fails on the way, the server then gives the job out again.
func (s *session) submit(ctx context.Context, c *claim) {
	defer c.release()
	if c.header.Outcome == "" {
		_ = c.msg.NakWithDelay(c.delay())
		return
	}
	err := retry(ctx, func() error {
		about, body := c.header, c.result
		if len(body) > s.room() {
			about.Object = rand.Text()
			if err := s.upload(ctx, c.queue, resultObject(about.Object), body); err != nil {
				return err
			}
			body = nil
		}
		return s.publish(ctx, s.subject("results"), about, body)
	})
	if err != nil {
		s.warn("a job could not be handed in", err)
		return
	}
	_ = c.msg.Ack()
	if c.header.Outcome == played {
		s.games.Add(int64(c.header.Games))
	}
}
