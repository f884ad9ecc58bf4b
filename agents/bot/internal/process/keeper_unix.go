//go:build unix

package process

import (
	"context"
	"encoding/gob"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"os/signal"
	"syscall"
)

// keeperName is the whole command line of a keeper. It names neither us nor the
// program, so that killing either by name spares the process that cleans up.
const keeperName = "bot-keeper"

// Taking over here, and not in main, lets any program that imports us run bots.
func init() {
	if len(os.Args) == 1 && os.Args[0] == keeperName {
		keep()
		syscall.Exit(0) // Unlike os.Exit, it does not linger for a second under the race detector.
	}
}

// keep is the life of a keeper. It starts a program in a process group of its
// own, and kills it with all its descendants when it exits or the lifeline
// closes, which the kernel sees to even if our parent is killed.
func keep() {
	lifeline, report, stdio := inherit()
	signalled, stop := signal.NotifyContext(context.Background(),
		syscall.SIGHUP, syscall.SIGINT, syscall.SIGQUIT, syscall.SIGTERM)
	defer stop()
	program, err := startProgram(lifeline, stdio)
	if err != nil {
		report(launch{Refusal: err.Error()})
		return
	}
	report(launch{PID: program.Pid})
	kill := func() {
		_ = syscall.Kill(-program.Pid, syscall.SIGKILL)
		_ = program.Kill() // It may have left its group.
	}
	context.AfterFunc(signalled, kill)
	go func() {
		_, _ = io.Copy(io.Discard, lifeline)
		kill()
	}()

	status := reapUntil(program.Pid)
	kill()
	killOrphans()
	if signalled.Err() == nil {
		report(status)
	}
}

// inherit takes over the pipes that a keeper is started with.
func inherit() (lifeline *os.File, report func(any), stdio []*os.File) {
	var files []*os.File
	for fd := 3; fd < 8; fd++ {
		syscall.CloseOnExec(fd)
		files = append(files, os.NewFile(uintptr(fd), "pipe"))
	}
	reports := gob.NewEncoder(files[1])
	// A report fails only when nobody is left to read it.
	return files[0], func(value any) { _ = reports.Encode(value) }, files[2:]
}

func startProgram(lifeline io.Reader, stdio []*os.File) (*os.Process, error) {
	defer closeAll(stdio...)
	var command Command
	if err := gob.NewDecoder(lifeline).Decode(&command); err != nil {
		return nil, err
	}
	cmd := exec.Command(command.Path, command.Args...)
	cmd.Dir, cmd.Stdin, cmd.Stdout, cmd.Stderr = command.Dir, stdio[0], stdio[1], stdio[2]
	cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	adoptOrphans(cmd.SysProcAttr)
	dropPrivileges()
	switch err := cmd.Start(); {
	case errors.Is(err, syscall.ENOEXEC), errors.Is(err, syscall.ENOENT):
		return nil, fmt.Errorf("%w (a script needs a first line such as #!/usr/bin/env python3, "+
			"ending in LF and not CRLF)", err)
	case err != nil:
		return nil, err
	}
	return cmd.Process, nil
}

// reapUntil reaps children, adopted ones too, until the given one ends, and says how it did.
func reapUntil(pid int) string {
	for {
		var status syscall.WaitStatus
		switch reaped, err := syscall.Wait4(-1, &status, 0, nil); {
		case err != nil && !errors.Is(err, syscall.EINTR):
			return err.Error()
		case reaped != pid:
		case status.Signaled():
			return "signal: " + status.Signal().String()
		default:
			return fmt.Sprintf("exit status %d", status.ExitStatus())
		}
	}
}
