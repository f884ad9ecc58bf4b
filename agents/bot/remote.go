package bot

import (
	"bytes"
	"context"
	"sync/atomic"
	"time"

	"github.com/sandtable/sandtable/agents/bot/internal/process"
)

// MaxLine is the most bytes that a reply may have.
const MaxLine = process.MaxLine

// networkLag is the part of each exchange with a connected bot that counts as waiting, and not against its clock.
const networkLag = 200 * time.Millisecond

// A Wire carries the protocol to a bot on another machine, a request or a reply to a message.
type Wire interface {
	Send(ctx context.Context, request []byte) error
	Receive(ctx context.Context) (reply []byte, err error)
	// Close hangs up, without waiting. It may be called again.
	Close()
}

// Connected returns the program at the other end of a wire. It serves one agent, which hangs
// up where it would kill a process. Its clock is wall time.
func Connected(identity string, wire Wire) *Program {
	return &Program{Identity: identity, remote: &remote{wire: wire}}
}

// A remote is a wire as a peer.
type remote struct {
	wire Wire
	// used is set once it has been started.
	used atomic.Bool
	// exchange ends with the budget of the one in progress.
	exchange context.Context
}

func (r *remote) Within(ctx context.Context, budget process.Budget, talk func() error) (process.Budget, error) {
	lag := min(networkLag, budget.Waiting)
	var cancel func()
	r.exchange, cancel = context.WithTimeout(ctx, budget.CPU+lag)
	defer cancel()
	start := time.Now()
	err := talk()
	taken := time.Since(start)
	budget.Waiting -= min(taken, lag)
	budget.CPU -= max(taken-lag, 0)
	switch {
	case ctx.Err() != nil:
		return budget, ctx.Err()
	case budget.CPU <= 0:
		return budget, process.ErrTimeout
	}
	return budget, err
}

// Send leaves a failure for Receive to find.
func (r *remote) Send(line []byte) { _ = r.wire.Send(r.exchange, line) }

func (r *remote) Receive() ([]byte, error) {
	reply, err := r.wire.Receive(r.exchange)
	if err != nil {
		return nil, process.ErrClosed
	}
	return bytes.TrimSpace(reply), nil
}

func (r *remote) CloseInput()                        { r.wire.Close() }
func (r *remote) Wait(time.Duration) (string, error) { return "its connection was lost", nil }
func (r *remote) Log() string                        { return "" }

func (r *remote) Stop() string {
	r.wire.Close()
	return ""
}
