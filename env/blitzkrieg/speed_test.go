package blitzkrieg_test

import (
	"io/fs"
	"math/rand/v2"
	"testing"

	"github.com/sandtable/sandtable/agents"
	"github.com/sandtable/sandtable/env"
	"github.com/sandtable/sandtable/env/games"
)

// A line is a game between scripted agents, to be played again.
type line struct {
	start   env.State
	entries []int
	seed    uint64
}

func scriptedLines(b *testing.B) (lines []line) {
	b.Helper()
	game, err := games.New().Open("blitzkrieg", nil)
	if err != nil {
		b.Fatal(err)
	}
	text, _ := fs.ReadFile(game.Rules.Files, "script.json")
	script, err := agents.ReadScript(text)
	if err != nil {
		b.Fatal(err)
	}
	for seed := range uint64(20) {
		l := line{start: game.Scenario.Draw(rand.New(rand.NewPCG(seed, 1))).Start(), seed: seed}
		state, dice := l.start.Copy(nil), env.RandomDice(rand.New(rand.NewPCG(seed, 0)))
		for state.Seat() != env.Nobody {
			terms, names := state.(env.Scripter).MenuTerms(nil), game.Rules.Terms.Menu
			scores, best := make([]float32, state.Menu()), 0
			for i, term := range terms {
				scores[i/len(names)] += term * script.Menu[names[i%len(names)]]
			}
			for entry, score := range scores {
				if score > scores[best] {
					best = entry
				}
			}
			l.entries = append(l.entries, best)
			state.Step(best, dice, nil)
		}
		lines = append(lines, l)
	}
	return lines
}

func BenchmarkDecisions(b *testing.B) {
	var obs env.Observation
	var terms []float32
	lines := scriptedLines(b)
	for _, with := range []struct {
		name string
		read func(env.State)
	}{
		{"menu", func(env.State) {}},
		{"terms", func(s env.State) { terms = s.(env.Scripter).MenuTerms(terms[:0]) }},
		{"observation", func(s env.State) { s.Observe(&obs) }},
	} {
		b.Run(with.name, func(b *testing.B) {
			var state env.State
			source, decisions := new(rand.PCG), 0
			dice := env.RandomDice(rand.New(source))
			b.ReportAllocs()
			for b.Loop() {
				for _, l := range lines {
					state = l.start.Copy(state)
					source.Seed(l.seed, 0)
					for _, entry := range l.entries {
						if state.Menu() > 1 {
							decisions++
							with.read(state)
						}
						state.Step(entry, dice, nil)
					}
				}
			}
			b.ReportMetric(float64(decisions)/b.Elapsed().Seconds(), "decisions/s")
		})
	}
}
