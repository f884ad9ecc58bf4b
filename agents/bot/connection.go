package bot

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/sandtable/sandtable/agents/bot/internal/process"
	"github.com/sandtable/sandtable/agents/bot/internal/sandbox"
)

// A peer is a [process.Process], or what stands for one on another machine.
type peer interface {
	Within(ctx context.Context, budget process.Budget, talk func() error) (process.Budget, error)
	Send(line []byte)
	Receive() ([]byte, error)
	CloseInput()
	Wait(limit time.Duration) (status string, err error)
	Stop() (stderr string)
	Log() string
}

// A connection is a running program that is sent requests, one at a time.
type connection struct {
	process peer
	hello   helloReply
	// extra is fields for the start of every request, each with its comma.
	extra string

	// id, request and reply are of the latest exchange.
	id      int
	request bytes.Buffer
	reply   []byte
}

// start runs the program, with a hello written and ready to be sent.
func (p *Program) start(ctx context.Context) (*connection, error) {
	c := new(connection)
	err := c.write(helloRequest{Type: "hello", Protocol: protocolVersion})
	if err != nil {
		return nil, err
	}
	command := p.command
	switch {
	case p.remote != nil && p.remote.used.Swap(true):
		return nil, &StartError{"the bot is no longer connected"}
	case p.remote != nil:
		c.process = p.remote
		return c, nil
	case p.submitted != nil:
		if command, err = p.submitted.command(ctx); err != nil {
			return nil, err
		}
	}
	c.process, err = process.Start(command)
	if err != nil {
		return nil, fmt.Errorf("the bot cannot start: %w", err)
	}
	return c, nil
}

// launch runs the program and has it answer hello. It may wait up to a limit.
func (p *Program) launch(ctx context.Context, limit time.Duration) (*connection, error) {
	c, err := p.start(ctx)
	if err != nil {
		return nil, err
	}
	if _, err := c.exchange(ctx, process.Budget{CPU: startUpTime, Waiting: limit}, &c.hello); err != nil {
		c.process.Stop()
		return nil, err
	}
	return c, nil
}

func (c *connection) observes() bool { return slices.Contains(c.hello.Want, wantObservation) }

// shutDown ends the process, and reports whether closing its input was enough.
func (c *connection) shutDown(limit time.Duration) (exited bool) {
	defer c.process.Stop()
	c.process.CloseInput()
	status, _ := c.process.Wait(limit)
	return status != ""
}

// tell sends a request that needs only its id back, and returns what is left of some CPU time.
func (c *connection) tell(ctx context.Context, request any, cpu time.Duration) (time.Duration, error) {
	if err := c.write(request); err != nil {
		return 0, err
	}
	left, err := c.exchange(ctx, process.Budget{CPU: cpu, Waiting: noticeTime}, nil)
	return left.CPU, err
}

// write makes the next request's line from a struct. No clock runs meanwhile.
func (c *connection) write(request any) error {
	c.id++
	c.request.Reset()
	fmt.Fprintf(&c.request, `{%s"id":%d`, c.extra, c.id)
	brace := c.request.Len()
	encoder := json.NewEncoder(&c.request)
	encoder.SetEscapeHTML(false)
	if err := encoder.Encode(request); err != nil {
		return fmt.Errorf("writing a request: %w", err)
	}
	c.request.Bytes()[brace] = ','
	return nil
}

// exchange sends the request that is written, reads the reply into a struct
// unless that is nil, and returns what is left of the budget.
func (c *connection) exchange(ctx context.Context, budget process.Budget, reply any) (process.Budget, error) {
	unfinished := false
	left, err := c.process.Within(ctx, budget, func() (err error) {
		c.process.Send(c.request.Bytes())
		c.reply, err = c.process.Receive()
		unfinished = err != nil && len(c.reply) > 0
		return err
	})
	switch {
	case err == nil:
		if breach := readReply(c.reply, c.id, reply); breach != nil {
			err = c.forfeit(malformed, breach.detail, breach.advice)
		}
	case errors.Is(err, process.ErrTimeout):
		err = c.late(budget, left, unfinished)
	default:
		err = c.explain(err)
	}
	return left, err
}

// explain turns a process's failure to answer into its forfeit, and passes other errors on.
func (c *connection) explain(err error) error {
	if errors.Is(err, process.ErrClosed) {
		err = c.gone()
	}
	if errors.Is(err, process.ErrTooLong) {
		return c.forfeit(malformed, fmt.Sprintf("the reply is longer than %d MiB", process.MaxLine>>20), adviceLine)
	}
	if excess, ok := errors.AsType[*sandbox.Excess](err); ok {
		return c.forfeit(excess.Limit, excess.Detail, adviceLimits[excess.Limit])
	}
	return err
}

func (c *connection) late(budget, left process.Budget, unfinished bool) error {
	detail := fmt.Sprintf("no reply within %v of CPU time", max(0, budget.CPU).Round(time.Millisecond))
	if _, connected := c.process.(*remote); connected {
		detail = fmt.Sprintf("no reply within %v", max(0, budget.CPU).Round(time.Millisecond))
	} else if left.CPU > 0 {
		detail = fmt.Sprintf("no reply within %v of waiting", max(0, budget.Waiting).Round(time.Millisecond))
	}
	if unfinished {
		return c.forfeit(timeout, detail+", only a line without its end", adviceNewline)
	}
	return c.forfeit(timeout, detail, adviceTime)
}

// gone tells why the bot's output has closed.
func (c *connection) gone() error {
	switch status, err := c.process.Wait(exitTime); {
	case err != nil:
		return err
	case status == "":
		return c.forfeit(crash, "the bot closed its standard output", adviceCrash)
	default:
		return c.forfeit(crash, fmt.Sprintf("the bot ended (%s)", status), adviceCrash)
	}
}
