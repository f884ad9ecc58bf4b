package env_test

import (
	"strings"
	"testing"

	"github.com/sandtable/sandtable/env"
)

func TestAScenarioWithASetUp(t *testing.T) {
	const head = "rounds: 2\nlimit: 99\ntarget: 3\nSet-up:\n  - {action: roll off, dice: [1, 2]}\n"
	plain := duelGame(2, 99).Rules
	rules := env.WithSetUp(plain)
	load := func(rules *env.Rules, text string, armies ...env.File) (env.Scenario, error) {
		return rules.Load(env.Source{File: env.File{Name: "f", Text: []byte(text)}, Armies: armies})
	}
	scenario, err := load(rules, head+"  - right\n  - correction: 7")
	must(t, err)
	record := readBack(t, played(t, env.Game{Rules: rules, Scenario: scenario}, "right"))
	if state, err := env.Replay(rules, record); err != nil || state.View() != [3]int{4, 0, 7} || record.Entries[0].Action != "right" {
		t.Errorf("the game leads to %v, with %v", state, err)
	}
	if other, err := load(rules, head, env.File{}, env.File{}); err != nil || other.Start().Hash() != 0 || len(other.Info().Warnings) != 1 {
		t.Errorf("other armies do not drop the set-up with a warning: %v", err)
	}
	for text, want := range map[string]string{
		head + "  - up":                             `f:6: setup: step 2, "up": D1`,
		head + "  - right\n  - left":                "die 1 is missing",
		head + "  - {action: left, correction: 1}":  "a correction has no action",
		head + "  - {acton: left}":                  `did you mean "action"`,
		strings.Replace(head, "target: 3\n", "", 1): "table and armies are fixed",
		strings.Replace(head, "rounds: 2", "rounds: 1", 1) + "  - left\n  - {action: left, dice: 1}": "it ends the game",
	} {
		if _, err := load(rules, text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
	if _, err := load(plain, head); err == nil {
		t.Error("rules without set-ups pass over one")
	}
}

func TestASeatIsToldOfASetUpOnlyUpToItsFirstSecret(t *testing.T) {
	rules := env.WithSetUp(duelGame(2, 99).Rules)
	// told returns the scenario as each seat gets it, after a secret choice by the seat that won the roll.
	told := func(choice string) (texts [2]string) {
		text := "rounds: 2\nlimit: 99\ntarget: 3\nsetup:\n  - {action: roll off, dice: [1, 2]}\n  - " + choice
		scenario, err := rules.Load(env.Source{File: env.File{Name: "f", Text: []byte(text)}})
		must(t, err)
		for seat := range env.Seat(2) {
			seen, err := env.Game{Rules: rules, Scenario: scenario}.SeenBy(seat).Scenario.MarshalJSON()
			must(t, err)
			_, err = rules.Load(env.Source{File: env.File{Name: "told", Text: seen}})
			must(t, err)
			texts[seat] = string(seen)
		}
		return texts
	}
	left, right := told("left"), told("right")
	if left[1] != right[1] || !strings.Contains(left[1], "roll off") || !strings.Contains(left[0], "left") {
		t.Errorf("the seats are told %q, and after the other choice %q", left, right)
	}
}
