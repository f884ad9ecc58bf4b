package cmd

import (
	"context"
	"time"

	"github.com/spf13/cobra"
)

// stopGrace is how long a command has to finish by itself after Ctrl-C.
const stopGrace = 1400 * time.Millisecond

// stopPromptly has commands end soon after their context does, even within work that
// cannot be broken off, such as a large fit or the wait for a lock. That work must be
// safe to leave at any point, as a transaction is.
func stopPromptly(commands ...*cobra.Command) {
	for _, command := range commands {
		run := command.RunE
		command.RunE = func(c *cobra.Command, args []string) error {
			return withGrace(c.Context(), stopGrace, func() error { return run(c, args) })
		}
	}
}

// withGrace returns work's error, or the context's if work still runs so long after that has ended.
func withGrace(ctx context.Context, grace time.Duration, work func() error) error {
	done := make(chan error, 1)
	go func() { done <- work() }()
	select {
	case err := <-done:
		return err
	case <-ctx.Done():
	}
	select {
	case err := <-done:
		return err
	case <-time.After(grace):
		return ctx.Err()
	}
}
