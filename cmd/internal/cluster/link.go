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
	// farewellTime is what the last messages get once a process is told to stop.
	farewellTime = 2 * time.Second
)

// A link is a connection to the server, which the client library keeps up.
type link struct {
	names
	conn *nats.Conn
	js   jetstream.JetStream
	log  zerolog.Logger
	// reconnected is set after each break, for whoever has to mend its effects.
	reconnected atomic.Bool

	mu sync.Mutex
	// unbroken ends at the next break, after which no reply to an earlier request comes.
	unbroken context.Context
	sever    context.CancelFunc
	// complaint is the last one logged.
	complaint string
}

// dial connects to the settings' URL, or to an embedded server if one is given.
func dial(s Settings, own *embedded, log zerolog.Logger) (_ *link, err error) {
	l := &link{names: names(s.Queue), log: log}
	l.unbroken, l.sever = context.WithCancel(context.Background())
	options := []nats.Option{
		nats.Name("sandtable"), nats.Timeout(requestTime), nats.PingInterval(requestTime),
		// With no buffer, a request fails at once during a break, and not when its time is up.
		nats.MaxReconnects(-1), nats.ReconnectWait(pause), nats.ReconnectBufSize(-1),
		nats.DisconnectErrHandler(l.noteBreak),
		nats.ReconnectHandler(func(*nats.Conn) {
			l.reconnected.Store(true)
			log.Info().Msg("the server is back")
		}),
		nats.ErrorHandler(func(_ *nats.Conn, _ *nats.Subscription, err error) { l.complain("the server objects: %v", err) }),
	}
	if s.Token != "" {
		options = append(options, nats.Token(s.Token))
	}
	if s.Credentials != "" {
		options = append(options, nats.UserCredentials(s.Credentials))
	}
	if own != nil {
		options = append(options, nats.InProcessServer(own.Server))
	}
	if own == nil && s.CA != "" {
		options = append(options, nats.RootCAs(s.CA))
	}
	if own == nil && s.Cert != "" {
		options = append(options, nats.ClientCert(s.Cert, s.Key))
	}
	if l.conn, err = nats.Connect(s.URL, options...); errors.Is(err, nats.ErrAuthorization) {
		err = errors.New("the server wants another token or other credentials")
	}
	if err != nil {
		servers, _ := s.servers() // Check has passed them.
		return nil, fmt.Errorf("cannot connect to %s: %w", cmp.Or(s.Listen, servers), err)
	}
	l.js, err = jetstream.New(l.conn)
	return l, err
}

func (l *link) noteBreak(_ *nats.Conn, err error) {
	if err != nil {
		l.log.Info().Msg("the server has gone; waiting for it")
	}
	l.mu.Lock()
	defer l.mu.Unlock()
	l.sever()
	l.unbroken, l.sever = context.WithCancel(context.Background())
}

// lost returns why the library has given the connection up, if it has.
func (l *link) lost() error {
	if l.conn.IsClosed() {
		return fmt.Errorf("the server has shut us out: %w", cmp.Or(l.conn.LastError(), nats.ErrConnectionClosed))
	}
	return nil
}

// complain logs a trouble, unless that would repeat the last. It reports whether it did.
func (l *link) complain(format string, args ...any) bool {
	text := fmt.Sprintf(format, args...)
	l.mu.Lock()
	defer l.mu.Unlock()
	if text == l.complaint {
		return false
	}
	l.complaint = text
	l.log.Warn().Msg(text)
	return true
}

// attempt returns the context for an exchange with the server, which ends at a limit or a break.
func (l *link) attempt(ctx context.Context, limit time.Duration) (context.Context, context.CancelFunc) {
	l.mu.Lock()
	defer l.mu.Unlock()
	ctx, cancel := context.WithTimeout(ctx, limit)
	stop := context.AfterFunc(l.unbroken, cancel)
	return ctx, func() { stop(); cancel() }
}

// pull waits for a consumer's next message.
func (l *link) pull(ctx context.Context, consumer jetstream.Consumer) (jetstream.Msg, error) {
	for {
		attempt, cancel := l.attempt(ctx, requestTime)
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
