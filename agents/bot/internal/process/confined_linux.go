package process

import (
	"encoding/gob"
	"errors"
	"fmt"
	"os"
	"sync"
	"syscall"

	"github.com/sandtable/sandtable/agents/bot/internal/sandbox"
)

// A sandboxedTree is a program under a keeper that is the first process of its namespaces.
type sandboxedTree struct {
	*keptTree
	spec *sandbox.Spec
	// roots and folders are those that the program can write.
	roots   map[string]*os.Root
	folders []*os.File

	// mu guards the census and the excess.
	mu     sync.Mutex
	excess *sandbox.Excess
}

func startConfined(command Command, stdio []*os.File) (tree, error) {
	// The keeper needs no more threads than that, and they count against the program's.
	kept, err := startKeeper(confinedKeeperName, sandbox.Attributes(), []string{"GOMAXPROCS=1"}, stdio)
	if err != nil {
		return nil, fmt.Errorf("the system gives this user no namespaces: %w", err)
	}
	t := &sandboxedTree{keptTree: kept, spec: command.Sandbox, roots: map[string]*os.Root{}}
	t.census = newCensus(t.keeper.Process.Pid, 0)
	if err := t.launch(command); err != nil {
		t.kill()
		_ = t.keeper.Wait() // It was killed.
		closeAll(t.reports)
		t.close()
		return nil, err
	}
	return t, nil
}

func (t *sandboxedTree) launch(command Command) error {
	var started launch
	if err := t.decoder.Decode(&started); err != nil {
		return fmt.Errorf("the bot's keeper did not start: %w", err)
	}
	if err := sandbox.MapIDs(t.keeper.Process.Pid); err != nil {
		return fmt.Errorf("the system gives this user no user namespace: %w", err)
	}
	if err := errors.Join(gob.NewEncoder(t.lifeline).Encode(command), t.decoder.Decode(&started)); err != nil {
		return fmt.Errorf("the bot's keeper ended: %w", err)
	}
	if started.Refusal != "" {
		return errors.New(started.Refusal)
	}
	writable := []string{sandbox.ScratchDir}
	if t.spec.Building {
		writable = append(writable, sandbox.BotDir)
	}
	for _, path := range writable {
		root, err := os.OpenRoot(procPath(t.keeper.Process.Pid, "root"+path))
		if err != nil {
			return err
		}
		t.roots[path] = root
		folder, err := root.Open(".")
		if err != nil {
			return err
		}
		t.folders = append(t.folders, folder)
	}
	return nil
}

func (t *sandboxedTree) kill() {
	_ = t.keeper.Process.Kill() // It may have ended.
	closeAll(t.lifeline)
}

// wait takes a last look before it kills what is left, as going over a limit may be what ended the program.
// A keeper that is lost counts against the program, which must not be able to have a game annulled.
func (t *sandboxedTree) wait() (status string, err error) {
	defer closeAll(t.reports)
	if t.decoder.Decode(&status) != nil {
		status = "it was killed"
	}
	t.usage(true)
	t.ended.Store(true)
	t.kill()
	_ = t.keeper.Wait() // It was killed.
	return status, t.exceeded()
}

func (t *sandboxedTree) usage(thorough bool) usage {
	t.mu.Lock()
	defer t.mu.Unlock()
	walked := t.census.walked
	now := t.keptTree.usage(thorough)
	// A program that is still paused may only be waiting for its keeper to get a core.
	now.busy = now.busy || thorough && anyThreadRuns(t.keeper.Process.Pid)
	if t.census.walked != walked && t.excess == nil {
		if t.excess = t.spec.Measure(t.census.pids, t.folders); t.excess != nil {
			t.kill()
		}
	}
	return now
}

func (t *sandboxedTree) exceeded() error {
	t.mu.Lock()
	defer t.mu.Unlock()
	if t.excess == nil {
		return nil
	}
	return t.excess
}

func (t *sandboxedTree) pause() {
	t.order(syscall.SIGSTOP)
	t.usage(false)
}

func (t *sandboxedTree) resume() { t.order(syscall.SIGCONT) }

// order has the keeper signal the whole sandbox at once, which no fork can slip past.
func (t *sandboxedTree) order(signal syscall.Signal) {
	_, _ = t.lifeline.Write([]byte{byte(signal)}) // It fails only once the sandbox has gone.
}

func (t *sandboxedTree) folder(path string) *os.Root { return t.roots[path] }

func (t *sandboxedTree) close() {
	t.mu.Lock()
	defer t.mu.Unlock()
	for _, root := range t.roots {
		_ = root.Close() // Nothing was written through it.
	}
	closeAll(t.folders...)
	t.folders = nil
}
