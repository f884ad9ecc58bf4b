package process

import (
	"encoding/gob"
	"os"
	"os/signal"
	"syscall"
)

// confinedKeeperName is the whole command line of a keeper that is the first process of a sandbox.
const confinedKeeperName = "bot-sandbox"

func init() {
	if len(os.Args) == 1 && os.Args[0] == confinedKeeperName {
		keepConfined()
		syscall.Exit(0)
	}
}

// everyone is the process id that stands for all others in the sandbox.
const everyone = -1

// keepConfined starts a program in a sandbox, and passes on to all its processes the signals
// that come down the lifeline, a byte each. The sandbox ends as it returns.
func keepConfined() {
	lifeline, report, stdio := inherit()
	// Handlers, unlike ignored signals, are not inherited.
	signal.Notify(make(chan os.Signal, 1), syscall.SIGHUP, syscall.SIGINT, syscall.SIGQUIT, syscall.SIGTERM)
	report(launch{}) // The parent may now give us a user.
	var command Command
	var pid int
	err := gob.NewDecoder(lifeline).Decode(&command)
	if err == nil {
		err = command.Sandbox.Enter()
	}
	if err == nil {
		pid, err = command.Sandbox.Start(command.Path, command.Args, stdio)
	}
	closeAll(stdio...)
	if err != nil {
		report(launch{Refusal: err.Error()})
		return
	}
	report(launch{PID: pid})
	go func() { report(reapUntil(pid)) }()
	for order := make([]byte, 1); ; {
		if _, err := lifeline.Read(order); err != nil {
			return
		}
		_ = syscall.Kill(everyone, syscall.Signal(order[0])) // It fails only if none is left.
	}
}
