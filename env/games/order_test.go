package games_test

import (
	"math"
	"path/filepath"
	"testing"

	"github.com/sandtable/sandtable/agents"
	"github.com/sandtable/sandtable/env"
	"github.com/sandtable/sandtable/env/games"
)

// BenchmarkGoingFirst asks level5 whether to go first, in each shipped and unseen scenario,
// and then has the bare policy play both answers out. It counts the scenarios in which
// they are clearly apart, and those of them in which level5 took the better.
func BenchmarkGoingFirst(b *testing.B) {
	const playouts, clearGap = 200, 0.1
	for _, wild := range wildGames(b) {
		b.Run(wild.Rules.Name, func(b *testing.B) {
			bare, strongest := newAgent(b, "neural:sims=0", wild), newAgent(b, "level5", wild)
			var apart, right float64
			for n := 0; b.Loop(); n++ {
				for _, name := range fixedScenarios(b, wild.Rules) {
					game, err := builtIn.Open(name, nil)
					must(b, err)
					seed := env.ParseSeed("final").Derive("going first", n)
					state := game.Scenario.Draw(seed.Rand()).Start()
					playUntil(b, state, bare, env.RandomDice(seed.Derive("opening", 0).Rand()), choosesOrder)
					if state.Seat() == env.Nobody {
						continue
					}
					var scores [2]float64
					for i := range 2 * playouts {
						line, dice := state.Copy(nil), env.RandomDice(seed.Derive("playout", i/2).Rand())
						line.Step(i%2, dice, nil)
						playUntil(b, line, bare, dice, func(env.State) bool { return false })
						scores[i%2] += line.Result().Scores[state.Seat()] / playouts
					}
					chosen := ask(b, strongest, state)
					b.Logf("%s: %s scores %.2f, against %.2f", name, state.Text(chosen), scores[chosen], scores[1-chosen])
					if gain := scores[chosen] - scores[1-chosen]; math.Abs(gain) >= clearGap {
						apart++
						right += max(math.Copysign(1, gain), 0)
					}
				}
			}
			b.ReportMetric(apart, "apart")
			b.ReportMetric(right, "right")
		})
	}
}

func choosesOrder(state env.State) bool {
	return state.Menu() == 2 && (state.Text(0) == "first" || state.Text(0) == "second")
}

// fixedScenarios names a wargame's unseen scenarios, and its shipped ones but for wild.
func fixedScenarios(b *testing.B, rules *env.Rules) []string {
	names, err := filepath.Glob(filepath.Join("..", "..", "docs", "unseen", rules.Name, "*.yaml"))
	must(b, err)
	for _, name := range games.Scenarios(rules) {
		if name != "wild" {
			names = append(names, rules.Name+"/"+name)
		}
	}
	return names
}

func newAgent(b *testing.B, spec string, game env.Game) agents.Agent {
	player, err := agents.New(spec, game.Rules, agents.Options{})
	must(b, err)
	agent := player.New()
	must(b, agent.Start(b.Context(), agents.Seating{Game: game, Seed: env.ParseSeed("final")}))
	return agent
}

// ask returns the entry that an agent takes, from what the deciding seat knows.
func ask(b *testing.B, agent agents.Agent, state env.State) int {
	if state.Menu() == 1 {
		return 0
	}
	if _, hasSecrets := state.(env.Secretive); hasSecrets {
		state = state.Copy(nil)
		state.(env.Secretive).Hide(state.Seat())
	}
	choice, err := agent.Act(b.Context(), agents.Decision{View: state})
	must(b, err)
	return choice.Entry
}

// playUntil has an agent play both seats, until the game ends or stop holds.
func playUntil(b *testing.B, state env.State, agent agents.Agent, dice env.Dice, stop func(env.State) bool) {
	for state.Seat() != env.Nobody && !stop(state) {
		state.Step(ask(b, agent, state), dice, nil)
	}
}
