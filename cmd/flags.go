package cmd

import (
	"errors"
	"fmt"
	"runtime"
	"strconv"

	"github.com/spf13/cobra"

	"github.com/sandtable/sandtable/agents"
	"github.com/sandtable/sandtable/env"
)

// seedFlag is --seed.
type seedFlag struct {
	// text is what repeats the run: the flag's value, or the digits of a random seed.
	text  string
	given bool
}

func addSeed(c *cobra.Command) *seedFlag {
	f := &seedFlag{text: env.RandomSeed().String()}
	c.Flags().Var(f, "seed", "any text; the same seed repeats the run (default: 256 random bits)")
	return f
}

func (f *seedFlag) seed() env.Seed { return env.ParseSeed(f.text) }
func (f *seedFlag) Type() string   { return "text" }

func (f *seedFlag) String() string {
	if !f.given {
		return ""
	}
	return f.text
}

func (f *seedFlag) Set(text string) error {
	if text == "" {
		return errors.New("a seed cannot be empty")
	}
	f.text, f.given = text, true
	return nil
}

const maxWorkers = 1024

// workersFlag is --workers.
type workersFlag struct {
	n int
	// least is 0 in a command that can leave its games to other machines.
	least int
}

func addWorkers(c *cobra.Command) *workersFlag {
	f := &workersFlag{n: runtime.GOMAXPROCS(0), least: 1}
	c.Flags().Var(f, "workers", "games to play at once")
	return f
}

func (f *workersFlag) Type() string   { return "int" }
func (f *workersFlag) String() string { return strconv.Itoa(f.n) }

func (f *workersFlag) Set(text string) error {
	n, err := strconv.Atoi(text)
	if err != nil || n < f.least || n > maxWorkers {
		return fmt.Errorf("it must be a whole number from %d to %d", f.least, maxWorkers)
	}
	f.n = n
	return nil
}

func addClock(c *cobra.Command) *agents.Options {
	options := new(agents.Options)
	c.Flags().Var(&options.Clock, "clock", "an outside bot's time for a game")
	return options
}
