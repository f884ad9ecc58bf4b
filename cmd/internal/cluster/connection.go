package cluster

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"sync"
	"sync/atomic"
	"time"

	"github.com/nats-io/nats.go"
	"github.com/nats-io/nats.go/jetstream"
	"github.com/rs/zerolog"
)

const (
	requestTime  = 10 * time.Second
	transferTime = 2 * time.Minute
	// pause is the wait before another look at a server or queue that is not there.
	pause = 250 * time.Millisecond
	// shutdownTime is what each of the last exchanges gets once a process is told to stop.
	shutdownTime = 700 * time.Millisecond
	// probeTime is how long another coordinator has to say that the queue is its own.
	probeTime = 2 * time.Second
)

// A connection to the server is kept up by the client library.
type connection struct {
	names
	conn *nats.Conn
	js   jetstream.JetStream
	log  zerolog.Logger
	// reconnected is set after each break, for whoever has to repair its effects.
	reconnected atomic.Bool

	mu sync.Mutex
	// unbroken ends at the next break, after which no reply to an earlier request comes.
	unbroken    context.Context
	sever       context.CancelFunc
	lastWarning string
}

// options has the client library keep the connection up.
func (c *connection) options() []nats.Option {
	return []nats.Option{
		nats.Name("sandtable"), nats.Timeout(requestTime), nats.PingInterval(requestTime),
		// With no buffer, a request fails at once during a break, and not when its time is up.
		nats.MaxReconnects(-1), nats.ReconnectWait(pause), nats.ReconnectBufSize(-1),
		nats.DisconnectErrHandler(c.noteBreak),
		nats.ReconnectHandler(func(*nats.Conn) {
			c.reconnected.Store(true)
			c.log.Info().Msg("the server is back")
		}),
		nats.ErrorHandler(func(_ *nats.Conn, _ *nats.Subscription, err error) { c.warn("the server objects", err) }),
	}
}

func (c *connection) noteBreak(_ *nats.Conn, err error) {
	if err != nil {
		c.log.Info().Msg("the server has gone; waiting for it")
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	c.sever()
	c.unbroken, c.sever = context.WithCancel(context.Background())
}

// lost returns why the library has given the connection up, if it has.
func (c *connection) lost() error {
	if c.conn.IsClosed() {
		return fmt.Errorf("the server has shut us out: %w", cmp.Or(c.conn.LastError(), nats.ErrConnectionClosed))
	}
	return nil
}

// warn logs a trouble and its cause, which may be nil, unless that would repeat the
// last. It reports whether it did.
func (c *connection) warn(trouble string, cause error) bool {
	text := fmt.Sprint(trouble, cause)
	c.mu.Lock()
	defer c.mu.Unlock()
	if text == c.lastWarning {
		return false
	}
	c.lastWarning = text
	c.log.Warn().Err(cause).Str("queue", string(c.names)).Msg(trouble)
	return true
}

// attempt returns the context for an exchange with the server, which ends at a limit or a break.
func (c *connection) attempt(ctx context.Context, limit time.Duration) (context.Context, context.CancelFunc) {
	c.mu.Lock()
	defer c.mu.Unlock()
	ctx, cancel := context.WithTimeout(ctx, limit)
	stop := context.AfterFunc(c.unbroken, cancel)
	return ctx, func() { stop(); cancel() }
}

// pull waits for a consumer's next message.
func (c *connection) pull(ctx context.Context, consumer jetstream.Consumer) (jetstream.Msg, error) {
	for {
		attempt, cancel := c.attempt(ctx, requestTime)
		msg, err := consumer.Next(jetstream.FetchContext(attempt))
		cancel()
		if !errors.Is(err, nats.ErrTimeout) {
			return msg, err
		}
	}
}

// sleep reports whether ctx lasted for a time.
func sleep(ctx context.Context, d time.Duration) bool {
	select {
	case <-ctx.Done():
		return false
	case <-time.After(d):
		return true
	}
}
