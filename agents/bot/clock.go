package bot

import (
	"cmp"
	"fmt"
	"strings"
	"time"

	"github.com/sandtable/sandtable/agents/bot/internal/process"
)

// A Clock is the CPU time that an outside bot has for a game: a bank, which grows
// by the increment after each decision. The zero value stands for 10s+100ms.
// A pointer to a Clock serves as the value of a command-line flag.
type Clock struct {
	Bank, Increment time.Duration
}

// maxClock bounds both parts of a clock, so that no game's sum of them overflows.
const maxClock = 24 * time.Hour

// A bot that waits uses no CPU time, so its waiting in a game has a limit too. That is
// generous, as the wait may be the disk's fault: so many times its clock, and some more.
const (
	waitingFactor = 3
	waitingGrace  = 2 * time.Second
)

// budget is what a bot has at the start of a game.
func (c Clock) budget() process.Budget {
	return process.Budget{CPU: c.Bank, Waiting: waitingFactor*c.Bank + waitingGrace}
}

// incremented returns a budget after a decision.
func (c Clock) incremented(b process.Budget) process.Budget {
	return process.Budget{CPU: b.CPU + c.Increment, Waiting: b.Waiting + waitingFactor*c.Increment}
}

func (c Clock) orDefault() Clock {
	return cmp.Or(c, Clock{Bank: 10 * time.Second, Increment: 100 * time.Millisecond})
}

// String writes the clock as BANK+INCREMENT. Equal clocks have equal texts.
func (c Clock) String() string {
	c = c.orDefault()
	return fmt.Sprintf("%v+%v", c.Bank, c.Increment)
}

// Set reads BANK+INCREMENT, such as "10s+100ms", or a bank alone. A number
// without a unit is in seconds.
func (c *Clock) Set(text string) error {
	bank, increment, found := strings.Cut(text, "+")
	if !found {
		increment = "0"
	}
	var clock Clock
	var err error
	clock.Bank, err = parseClockPart(bank)
	if err != nil {
		return err
	}
	clock.Increment, err = parseClockPart(increment)
	if err != nil {
		return err
	}
	if clock.Bank == 0 {
		return fmt.Errorf("the clock %q has an empty bank, so every game would be lost on time", text)
	}
	*c = clock
	return nil
}

// Type names the flag's value in help texts.
func (*Clock) Type() string { return "BANK+INCREMENT" }

func parseClockPart(text string) (time.Duration, error) {
	plain := strings.ToLower(strings.TrimSpace(text))
	if strings.Trim(plain, "0123456789.") == "" {
		plain += "s"
	}
	d, err := time.ParseDuration(plain)
	if err != nil || d < 0 || d > maxClock {
		return 0, fmt.Errorf("%q is not a time from 0 to 24h; a clock is BANK+INCREMENT, such as 10s+100ms", text)
	}
	return d, nil
}
