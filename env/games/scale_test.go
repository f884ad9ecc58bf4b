//go:build linux

package games_test

import (
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"syscall"
	"testing"

	"github.com/sandtable/sandtable/agents"
	"github.com/sandtable/sandtable/env"
	"github.com/sandtable/sandtable/env/games"
)

// roomForTen holds the keys by which a default scenario has room for ten times its armies.
var roomForTen = map[string]object{
	"evolution":    {"table": []int{200, 48}},
	"world-at-war": {"table": []int{200, 48}},
	"battle":       {"map": object{"width": 32, "height": 32, "scatter": 40}},
	"acw":          {"table": []int{200, 48}},
	"blitzkrieg":   {"table": []int{240, 240}, "points": 10_000},
}

// tenfold returns a wargame's default scenario with ten of every unit.
func tenfold(b *testing.B, game env.Game) env.Game {
	var scenario object
	must(b, json.Unmarshal(marshal(b, game.Scenario), &scenario))
	maps.Copy(scenario, roomForTen[game.Rules.Name])
	multiply(scenario["armies"])
	game, err := games.New().Load(env.File{Name: game.Name, Text: marshal(b, scenario)}, nil)
	must(b, err)
	return game
}

// multiply finds the armies in a list or a pool, and makes each ten times as large.
func multiply(armies any) {
	if list, ok := armies.([]any); ok {
		for _, army := range list {
			multiply(army)
		}
		return
	}
	switch army := armies.(object); {
	case army["pool"] != nil:
		multiply(army["pool"])
	case army["detachments"] != nil:
		army["detachments"] = slices.Repeat(army["detachments"].([]any), 10)
	case army["money"] != nil:
		army["money"] = 10 * army["money"].(float64)
		for _, card := range army["units"].([]any) {
			if limit, ok := card.(object)["limit"].(float64); ok {
				card.(object)["limit"] = 10 * limit
			}
		}
	default:
		army["units"] = slices.Repeat(army["units"].([]any), 10)
	}
}

// BenchmarkArmies plays whole games of each wargame, with its default armies and
// with ten times as many units. Times are the processor's. B/op is all that a
// game and its agents allocate; peak-MiB is the process's, so run a case alone to read it.
func BenchmarkArmies(b *testing.B) {
	for _, rules := range games.New().All() {
		for _, spec := range []string{"scripted", "neural:sims=0"} {
			for _, times := range []int{1, 10} {
				if rules.LoadArmy != nil {
					b.Run(fmt.Sprintf("%s/%s/x%02d", rules.Name, spec, times), func(b *testing.B) { playGames(b, rules, spec, times) })
				}
			}
		}
	}
}

func playGames(b *testing.B, rules *env.Rules, spec string, times int) {
	game, err := games.New().Open(rules.Name, nil)
	if must(b, err); times > 1 {
		game = tenfold(b, game)
	}
	player, err := agents.New(spec, rules, agents.Options{})
	must(b, err)
	b.ReportAllocs()
	start, _ := usage(b)
	decisions := 0
	for n := 0; b.Loop(); n++ {
		outcome, err := agents.NewArena(game, player, player).Play(b.Context(), env.ParseSeed("armies").Deal(n), 0, false)
		must(b, err)
		decisions += outcome.Referee.Decisions()
	}
	end, peak := usage(b)
	b.ReportMetric(0, "ns/op")
	b.ReportMetric((end-start)/1e3/float64(b.N), "ms/game")
	b.ReportMetric((end-start)/float64(decisions), "µs/decision")
	b.ReportMetric(float64(decisions)/float64(b.N), "decisions/game")
	b.ReportMetric(peak, "peak-MiB")
}

// usage returns the processor's time so far and the peak of memory.
func usage(b *testing.B) (microseconds, mebibytes float64) {
	var used syscall.Rusage
	must(b, syscall.Getrusage(syscall.RUSAGE_SELF, &used))
	return float64(used.Utime.Nano()+used.Stime.Nano()) / 1e3, float64(used.Maxrss) / 1024
}
