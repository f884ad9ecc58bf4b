//go:build unix

package process

import (
	"encoding/gob"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"sync/atomic"
	"syscall"
)

// A keptTree is a program under a keeper.
type keptTree struct {
	keeper *exec.Cmd
	// lifeline carries the command to the keeper, and then stays open for as long as the program may live.
	lifeline *os.File
	// reports carries back a launch, and then how the program ended.
	reports *os.File
	decoder *gob.Decoder

	// group is the program's process group, and ended is set once its number may be another's.
	group  int
	ended  atomic.Bool
	census *census
	// stopped holds the processes that are paused.
	stopped []int
}

// A launch is the keeper's first report.
type launch struct {
	PID int
	// Refusal is why the program did not start.
	Refusal string
}

// startKeeper starts a keeper under a name, which tells it what kind it is.
func startKeeper(name string, attributes *syscall.SysProcAttr, environment []string, stdio []*os.File) (*keptTree, error) {
	self, err := ownExecutable()
	if err != nil {
		return nil, err
	}
	readers, writers, err := pipes(2)
	if err != nil {
		return nil, err
	}
	t := &keptTree{lifeline: writers[0], reports: readers[1], decoder: gob.NewDecoder(readers[1])}
	t.keeper = &exec.Cmd{
		Path: self, Args: []string{name}, Env: environment, SysProcAttr: attributes,
		ExtraFiles: append([]*os.File{readers[0], writers[1]}, stdio...),
	}
	err = t.keeper.Start()
	closeAll(readers[0], writers[1])
	if err != nil {
		closeAll(t.lifeline, t.reports)
		return nil, fmt.Errorf("starting the bot's keeper: %w", err)
	}
	return t, nil
}

func startTree(command Command, stdio []*os.File) (tree, error) {
	// A group of its own keeps it from the signals that a terminal or a supervisor sends to ours.
	t, err := startKeeper(keeperName, &syscall.SysProcAttr{Setpgid: true}, nil, stdio)
	if err != nil {
		return nil, err
	}
	var started launch
	if gob.NewEncoder(t.lifeline).Encode(command) == nil && t.decoder.Decode(&started) == nil && started.PID != 0 {
		t.group, t.census = started.PID, newCensus(t.keeper.Process.Pid, started.PID)
		return t, nil
	}
	t.kill()
	_, err = t.wait()
	if started.Refusal != "" {
		err = errors.New(started.Refusal)
	}
	return nil, err
}

func (t *keptTree) kill() { closeAll(t.lifeline) }

func (t *keptTree) wait() (status string, err error) {
	defer closeAll(t.reports)
	err = t.decoder.Decode(&status)
	if err != nil {
		t.signal(syscall.SIGKILL, nil) // The keeper may have had no time to.
	}
	t.ended.Store(true)
	_ = t.keeper.Wait() // Its report counts, not its exit status.
	if err != nil {
		return "", fmt.Errorf("the bot's keeper was ended from outside (%v)", t.keeper.ProcessState)
	}
	return status, nil
}

func (t *keptTree) usage(thorough bool) usage {
	if t.ended.Load() {
		return usage{known: true}
	}
	return t.census.usage(thorough)
}

func (t *keptTree) pause() {
	if !t.ended.Load() {
		t.stopped = t.census.members()
		t.signal(syscall.SIGSTOP, t.stopped)
	}
}

func (t *keptTree) resume() { t.signal(syscall.SIGCONT, t.stopped) }

// signal reaches the program's group, and some processes that may have left it.
func (t *keptTree) signal(signal syscall.Signal, pids []int) {
	if t.group == 0 || t.ended.Load() {
		return
	}
	// It fails only for those that have gone.
	_ = syscall.Kill(-t.group, signal)
	for _, pid := range pids {
		_ = syscall.Kill(pid, signal)
	}
}
