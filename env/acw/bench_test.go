package acw_test

import (
	"testing"

	"github.com/sandtable/sandtable/env"
)

// positions returns the decisions of a few games of self-play, before their menus are built.
func positions(b *testing.B) (states []env.State) {
	game := open(b, "acw")
	for _, record := range selfPlay(b, game) {
		state := start(b, game.Rules, record)
		for _, entry := range record.Entries {
			if before := state.Copy(nil); state.Menu() > 1 {
				states = append(states, before)
			}
			if err := state.Play(entry.Action, &env.FixedDice{Rolls: entry.Dice}, nil); err != nil {
				b.Fatal(err)
			}
		}
	}
	return states
}

// BenchmarkDecision times a copy, a menu and a step, alone and with each way of reading the position.
func BenchmarkDecision(b *testing.B) {
	states, dice := positions(b), env.RandomDice(env.Seed{}.Rand())
	var obs env.Observation
	var rows []float32
	for _, bench := range []struct {
		name string
		read func(env.State)
	}{
		{"menu", func(env.State) {}},
		{"terms", func(s env.State) { rows = s.(env.Scripter).MenuTerms(rows[:0]) }},
		{"evaluation", func(s env.State) { rows = s.(env.Scripter).EvaluationTerms(rows[:0]) }},
		{"observation", func(s env.State) { s.Observe(&obs) }},
	} {
		b.Run(bench.name, func(b *testing.B) {
			b.ReportAllocs()
			var state env.State
			for i := 0; b.Loop(); i++ {
				state = states[i%len(states)].Copy(state)
				bench.read(state)
				state.Step(i%state.Menu(), dice, nil)
			}
		})
	}
}
