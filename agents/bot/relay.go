package bot

import (
	"bytes"
	"context"

	"github.com/sandtable/sandtable/agents/bot/internal/process"
)

// Relay is the far end of [Connected]. It runs the program, and passes requests and replies until
// the wire or the program fails. It tells log of what the bot writes to its standard error.
func (p *Program) Relay(ctx context.Context, dial func() (Wire, error), log func(string)) error {
	conn, err := p.launch(ctx, startUpTime)
	if err != nil {
		return atStartUp(err)
	}
	defer func() {
		conn.process.Stop()
		log(conn.process.Log())
	}()
	wire, err := dial()
	if err != nil {
		return err
	}
	defer wire.Close()
	// The bot has answered hello already, so that its start does not keep an opponent waiting.
	reply := conn.reply
	if _, err := wire.Receive(ctx); err != nil {
		return err
	}
	// A bot that hangs is killed once the other end has given it up.
	ctx, cancel := context.WithCancelCause(ctx)
	defer cancel(nil)
	requests := make(chan []byte, 1)
	go func() {
		for ctx.Err() == nil {
			request, err := wire.Receive(ctx)
			if err != nil {
				cancel(err)
				return
			}
			select {
			case requests <- append(bytes.TrimSpace(request), '\n'):
			case <-ctx.Done():
			}
		}
	}()
	for err == nil {
		log(conn.process.Log())
		if err := wire.Send(ctx, reply); err != nil {
			return err
		}
		select {
		case request := <-requests:
			reply, err = conn.pass(ctx, request)
		case <-ctx.Done():
			err = ctx.Err()
		}
	}
	if ctx.Err() != nil {
		return context.Cause(ctx)
	}
	return err
}

// pass sends a request that another has written and keeps the clock for, and returns the reply.
func (c *connection) pass(ctx context.Context, request []byte) (reply []byte, err error) {
	_, err = c.process.Within(ctx, process.Budget{CPU: maxClock, Waiting: maxClock}, func() (err error) {
		c.process.Send(request)
		reply, err = c.process.Receive()
		return err
	})
	return reply, c.explain(err)
}
