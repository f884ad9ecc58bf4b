package agents

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/sandtable/sandtable/agents/internal/process"
)

// A bot is a running program that is sent requests, one at a time.
type bot struct {
	process *process.Process
	hello   helloReply
	// extra is fields for the start of every request, each with its comma.
	extra string

	// id, request and reply are of the latest exchange.
	id      int
	request bytes.Buffer
	reply   []byte
}

// start runs the program, with a hello written and ready to be sent.
func (p *program) start() (*bot, error) {
	b := new(bot)
	err := b.write(helloRequest{Type: "hello", Protocol: protocolVersion})
	if err != nil {
		return nil, err
	}
	if b.process, err = process.Start(p.command); err != nil {
		return nil, fmt.Errorf("the bot cannot start: %w", err)
	}
	return b, nil
}

// launch runs the program and has it answer hello.
func (p *program) launch(ctx context.Context, limit time.Duration) (*bot, error) {
	b, err := p.start()
	if err != nil {
		return nil, err
	}
	if _, err := b.exchange(ctx, limit, &b.hello); err != nil {
		b.process.Stop()
		return nil, err
	}
	return b, nil
}

func (b *bot) observes() bool { return slices.Contains(b.hello.Want, wantObservation) }

// dismiss ends the process, and reports whether closing its input was enough.
func (b *bot) dismiss() (exited bool) {
	defer b.process.Stop()
	b.process.CloseInput()
	status, _ := b.process.Wait(exitTime)
	return status != ""
}

// tell sends a request that is off the clock, and needs only its id back.
func (b *bot) tell(ctx context.Context, request any) error {
	if err := b.write(request); err != nil {
		return err
	}
	_, err := b.exchange(ctx, noticeTime, nil)
	return err
}

// write makes the next request's line from a struct. No clock runs meanwhile.
func (b *bot) write(request any) error {
	b.id++
	b.request.Reset()
	fmt.Fprintf(&b.request, `{%s"id":%d`, b.extra, b.id)
	brace := b.request.Len()
	encoder := json.NewEncoder(&b.request)
	encoder.SetEscapeHTML(false)
	if err := encoder.Encode(request); err != nil {
		return fmt.Errorf("writing a request: %w", err)
	}
	b.request.Bytes()[brace] = ','
	return nil
}

// exchange sends the request that is written, reads the reply into a struct
// unless that is nil, and returns what is left of the limit.
func (b *bot) exchange(ctx context.Context, limit time.Duration, reply any) (time.Duration, error) {
	unfinished := false
	left, err := b.process.Within(ctx, limit, func() (err error) {
		b.process.Send(b.request.Bytes())
		b.reply, err = b.process.Receive()
		unfinished = err != nil && len(b.reply) > 0
		return err
	})
	switch {
	case err == nil:
		if flaw := readReply(b.reply, b.id, reply); flaw != nil {
			err = b.fault(malformed, flaw.detail, flaw.mend)
		}
	case errors.Is(err, process.ErrTimeout):
		err = b.late(limit, unfinished)
	case errors.Is(err, process.ErrTooLong):
		err = b.fault(malformed, fmt.Sprintf("the reply is longer than %d MiB", process.MaxLine>>20), mendLine)
	case errors.Is(err, process.ErrClosed):
		err = b.gone()
	}
	return left, err
}

func (b *bot) late(limit time.Duration, unfinished bool) error {
	detail := fmt.Sprintf("no reply within %v", max(0, limit).Round(time.Millisecond))
	if unfinished {
		return b.fault(timeout, detail+", only a line without its end", mendNewline)
	}
	return b.fault(timeout, detail, mendTime)
}

// gone tells why the bot's output has closed.
func (b *bot) gone() error {
	switch status, err := b.process.Wait(exitTime); {
	case err != nil:
		return err
	case status == "":
		return b.fault(crash, "the bot closed its standard output", mendCrash)
	default:
		return b.fault(crash, fmt.Sprintf("the bot ended (%s)", status), mendCrash)
	}
}
