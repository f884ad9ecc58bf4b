// Package process runs another program and trades lines of text with it against
// a budget of CPU time. Neither the program nor what it starts outlives its [Process], or
// this process however that ends.
//
// On Windows a job object sees to that. On Unix it is a keeper: a second copy of
// our own executable, which this package takes over before main runs.
package process

import (
	"bufio"
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"sync"
	"time"

	"github.com/sandtable/sandtable/agents/bot/internal/sandbox"
)

// MaxLine is the most bytes that a line from the program may have, without its line end.
const MaxLine = 1 << 20

// patience bounds the wait for a killed program, which the kernel may be slow to give up.
const patience = 5 * time.Second

// The ways in which a program fails to answer.
var (
	ErrTimeout = errors.New("out of time")
	ErrTooLong = errors.New("the line is too long")
	ErrClosed  = errors.New("the output is closed")
)

// A Command says what to run.
type Command struct {
	// Path is the absolute path of the executable.
	Path string
	// Args are the arguments after the program's name.
	Args []string
	Dir  string
	// Sandbox, if set, confines it. Path is then within that, and Dir means nothing.
	Sandbox *sandbox.Spec
}

// A tree is a running program with all that it starts.
type tree interface {
	// wait returns how the program ended, once the rest of the tree is killed too.
	wait() (status string, err error)
	// kill makes wait return soon.
	kill()
	// usage looks at the tree. Only a thorough look tells whether it is busy.
	usage(thorough bool) usage
	// pause stops it from running until resume.
	pause()
	resume()
}

// A confinedTree is one in a sandbox. A look that finds it over a limit kills it, and
// its wait then gives a [sandbox.Excess].
type confinedTree interface {
	tree
	// exceeded returns that excess, if there is one.
	exceeded() error
	// folder returns one that the program can write, which is open until close.
	folder(path string) *os.Root
	close()
}

// A Process is a running program. Its methods are for one goroutine.
type Process struct {
	input  *os.File
	lines  *bufio.Scanner
	stderr tail
	meter  *meter
	// confined is nil without a sandbox.
	confined confinedTree
	// kill ends the tree and interrupts Send and Receive. Any goroutine may call it.
	kill func()

	// ended is closed once status and lost are set.
	ended  chan struct{}
	status string
	lost   error
}

// Start runs a command. The caller stops it.
func Start(command Command) (*Process, error) {
	if err := hideMemory(); err != nil {
		return nil, fmt.Errorf("keeping bots out of this process's memory: %w", err)
	}
	readers, writers, err := pipes(3)
	if err != nil {
		return nil, err
	}
	input, output, stderr := writers[0], readers[1], readers[2]
	theirs := []*os.File{readers[0], writers[1], writers[2]}
	defer closeAll(theirs...)
	start := startTree
	if command.Sandbox != nil {
		start = startConfined
	}
	tree, err := start(command, theirs)
	if err != nil {
		closeAll(input, output, stderr)
		return nil, err
	}

	p := &Process{input: input, lines: bufio.NewScanner(output), ended: make(chan struct{})}
	p.confined, _ = tree.(confinedTree)
	p.lines.Buffer(nil, MaxLine+len("\r\n"))
	p.lines.Split(splitAfterNewline)
	drained := make(chan struct{})
	go func() {
		defer close(drained)
		_, _ = io.Copy(&p.stderr, stderr) // Whatever ends it, the tail so far is all there is.
	}()
	go func() {
		defer close(p.ended)
		p.status, p.lost = tree.wait()
	}()
	p.meter = newMeter(tree, func() { p.kill() })
	p.kill = sync.OnceFunc(func() {
		tree.kill()
		p.meter.release()
		closedWithin(p.ended, patience)
		closedWithin(drained, time.Second)
		closeAll(input, output, stderr)
		if p.confined != nil {
			p.confined.close()
		}
	})
	return p, nil
}

// Within runs talk, which calls Send and Receive, and returns what is left of the budget. That
// is also charged for any CPU time that the program has used since the last call. If it runs
// out or ctx ends first, Within kills the program and returns [ErrTimeout] or the context's error.
// For a confined program that has gone over a limit it returns a [sandbox.Excess].
func (p *Process) Within(ctx context.Context, budget Budget, talk func() error) (Budget, error) {
	defer context.AfterFunc(ctx, p.kill)()
	p.meter.start(budget)
	err := talk()
	left := p.meter.stop()
	switch {
	case ctx.Err() != nil:
		return left, ctx.Err()
	case p.confined != nil && p.confined.exceeded() != nil:
		return left, p.confined.exceeded()
	case left.spent():
		return left, ErrTimeout
	}
	return left, err
}

// Send writes to the program's input. A write fails only if the program no
// longer listens, and what it said or how it ended tells more: so Receive reports it.
func (p *Process) Send(line []byte) { _, _ = p.input.Write(line) }

// CloseInput tells the program that nothing more will come.
func (p *Process) CloseInput() { closeAll(p.input) }

// Receive returns the next line that is not blank, without its line end or a
// byte-order mark. It is valid until the next call. The error is [ErrTooLong],
// or [ErrClosed] with any unfinished line.
func (p *Process) Receive() ([]byte, error) {
	for p.lines.Scan() {
		line, finished := bytes.CutSuffix(p.lines.Bytes(), []byte("\n"))
		if len(bytes.TrimSuffix(line, []byte("\r"))) > MaxLine {
			return nil, ErrTooLong
		}
		line = bytes.TrimSpace(bytes.TrimPrefix(line, []byte("\uFEFF")))
		if !finished {
			return line, ErrClosed
		}
		if len(line) > 0 {
			return line, nil
		}
	}
	if errors.Is(p.lines.Err(), bufio.ErrTooLong) {
		return nil, ErrTooLong
	}
	return nil, ErrClosed
}

// Wait lets the program run freely for some time, to end. It returns how it did, such as "exit
// status 1", or nothing if it still runs. An error is no fault of the program's,
// unless it is a [sandbox.Excess].
func (p *Process) Wait(limit time.Duration) (status string, err error) {
	p.meter.release()
	for ; p.confined != nil && limit > shortestLap && !closedWithin(p.ended, shortestLap); limit -= shortestLap {
		p.confined.usage(true)
	}
	if !closedWithin(p.ended, limit) {
		return "", nil
	}
	return p.status, p.lost
}

// Ended is closed once the program has ended.
func (p *Process) Ended() <-chan struct{} { return p.ended }

// Folder returns one that a confined program can write. It can be used until Stop, even once the program has ended.
func (p *Process) Folder(path string) *os.Root { return p.confined.folder(path) }

// Log returns the end of what the program has written to its standard error since the last call.
func (p *Process) Log() string { return p.stderr.take() }

// Stop kills the program and all that it started, and returns the end of its
// standard error. It may be called again.
func (p *Process) Stop() (stderr string) {
	p.kill()
	return p.stderr.String()
}

// splitAfterNewline is [bufio.ScanLines], but keeps the line end.
func splitAfterNewline(data []byte, atEOF bool) (int, []byte, error) {
	n, _, err := bufio.ScanLines(data, atEOF)
	if n == 0 {
		return 0, nil, err
	}
	return n, data[:n], err
}

func closedWithin(c <-chan struct{}, limit time.Duration) bool {
	select {
	case <-c:
		return true
	case <-time.After(limit):
		return false
	}
}

// pipes opens n pipes, or none.
func pipes(n int) (readers, writers []*os.File, err error) {
	for range n {
		r, w, err := os.Pipe()
		if err != nil {
			closeAll(append(readers, writers...)...)
			return nil, nil, fmt.Errorf("opening a pipe: %w", err)
		}
		readers, writers = append(readers, r), append(writers, w)
	}
	return readers, writers, nil
}

// closeAll closes ends of pipes, which may be closed already.
func closeAll(files ...*os.File) {
	for _, f := range files {
		_ = f.Close()
	}
}
