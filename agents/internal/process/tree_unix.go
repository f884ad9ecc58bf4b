//go:build unix

package process

import (
	"encoding/gob"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"syscall"
)

// A keptTree is a program under a keeper.
type keptTree struct {
	keeper *exec.Cmd
	// lifeline carries the command to the keeper, and then stays open for as long as the program may live.
	lifeline *os.File
	// reports carries two strings back: why the program did not start, or nothing; and how it ended.
	reports *os.File
	decoder *gob.Decoder
}

func startTree(command Command, stdio []*os.File) (tree, error) {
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
		Path: self, Args: []string{keeperName},
		ExtraFiles: append([]*os.File{readers[0], writers[1]}, stdio...),
		// A group of its own keeps it from the signals that a terminal or a supervisor sends to ours.
		SysProcAttr: &syscall.SysProcAttr{Setpgid: true},
	}
	err = t.keeper.Start()
	closeAll(readers[0], writers[1])
	if err != nil {
		closeAll(t.lifeline, t.reports)
		return nil, fmt.Errorf("starting the bot's keeper: %w", err)
	}
	var refusal string
	if gob.NewEncoder(t.lifeline).Encode(command) == nil && t.decoder.Decode(&refusal) == nil && refusal == "" {
		return t, nil
	}
	t.kill()
	_, err = t.wait()
	if refusal != "" {
		err = errors.New(refusal)
	}
	return nil, err
}

func (t *keptTree) kill() { closeAll(t.lifeline) }

func (t *keptTree) wait() (status string, err error) {
	defer closeAll(t.reports)
	err = t.decoder.Decode(&status)
	_ = t.keeper.Wait() // Its report counts, not its exit status.
	if err != nil {
		return "", fmt.Errorf("the bot's keeper was ended from outside (%v)", t.keeper.ProcessState)
	}
	return status, nil
}
