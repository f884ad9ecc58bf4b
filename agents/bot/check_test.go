package bot

import (
	"fmt"
	"strings"
	"testing"
	"time"
)

// unsound lists the checks that failed, each with its detail and mend.
func unsound(checks []Finding) string {
	var text string
	for _, check := range checks {
		if check.Status == "failed" {
			text += fmt.Sprintf("%s: %s. %s\n", check.Name, check.Detail, check.Mend)
		}
	}
	return text
}

func TestCheckBotNamesTheOneFault(t *testing.T) {
	for habit, want := range map[string]string{
		"any:buffer":                  "answers hello at once: it answers only once its input is closed",
		"hello:say welcome":           "answers hello at once: the reply is not one JSON object",
		`hello:say {"id":1}`:          `asks for what exists: the reply to hello has no "name"`,
		"act:hang":                    "in time: no reply within 2.3s of waiting",
		"end:crash":                   "in time: the bot ended (exit status 3)",
		"end:quit":                    "in one process: in game 2, the bot ended (exit status 0)",
		"seat 1 act:crash":            "in one process: in game 2, the bot ended (exit status 3)",
		"any:count":                   "copies each request's id: the reply to request 100002 has the id 2",
		"any:strict":                  "ignores unknown fields: the bot ended",
		"from_a_later_release:silent": "answers unknown types: no reply",
		"any:linger":                  "exits when its input closes: it still ran",

		`act:say {"id":ID,"action":"fly"}`:                `by the rules and in time: "fly" is refused`,
		`hello:say {"id":1,"name":"a","want":["pixels"]}`: `asks for what exists: it wants "pixels"`,
	} {
		t.Run(habit, func(t *testing.T) {
			t.Parallel()
			bot := testBot(t, habit, Clock{})
			c := &checker{program: bot.program, game: pigForBots(t), games: 2, clock: bot.clock}
			if habit == "act:hang" {
				c.clock.Bank = 100 * time.Millisecond
			}
			checks, err := c.run(t.Context())
			if got := unsound(checks); err != nil || !strings.Contains(got, want) || strings.Count(got, "\n") != 1 {
				t.Errorf("got %q, %v; want one failure with %q", got, err, want)
			}
		})
	}
}
