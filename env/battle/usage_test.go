package battle_test

import (
	"flag"
	"maps"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/sandtable/sandtable/agents"
	"github.com/sandtable/sandtable/env"
	"github.com/sandtable/sandtable/env/games"
)

var (
	usageAgent = flag.String("agent", "scripted", "the agent whose self-play TestUsage counts")
	usageGames = flag.Int("games", 100, "how many games TestUsage plays")
)

// uses finds each order in action text. A unit type counts when it is bought.
var uses = map[string]*regexp.Regexp{
	"deploy on a square": regexp.MustCompile(`^deploy .* at `), "deploy aboard": regexp.MustCompile(`^deploy .* in `),
	"enter": regexp.MustCompile(` enter `), "leave": regexp.MustCompile(` leave `),
	"move": regexp.MustCompile(` move \w+$`), "attack": regexp.MustCompile(`^\d+ attack `), "move and attack": regexp.MustCompile(` move .* attack `),
	"blast": regexp.MustCompile(` with (shell|grenade)$`), "fly": regexp.MustCompile(` fly `), "hold": regexp.MustCompile(` hold$`),
	"buy rifleman": nil, "buy mg-team": nil, "buy rocket-team": nil, "buy grenadier": nil,
	"buy jeep": nil, "buy half-track": nil, "buy tank": nil, "buy helicopter": nil, "buy jet": nil,
}

// TestUsage checks that an agent uses every order and unit type in the default
// scenario, with five units a side or more. For the counts, of a model for example:
//
//	go test ./env/battle -run Usage -v -agent neural:sims=0 -games 200
func TestUsage(t *testing.T) {
	game := open(t, games.New(), "battle")
	player, err := agents.New(*usageAgent, game.Rules, agents.Options{})
	if err != nil {
		t.Fatal(err)
	}
	table := agents.NewArena(game, player, player)
	defer table.Close()
	counts := map[string]int{}
	for n := range *usageGames {
		outcome, err := table.Play(t.Context(), env.ParseSeed("usage").Deal(n), 0, true)
		if err != nil {
			t.Fatal(err)
		}
		record, err := outcome.Referee.Record([2]string{})
		if err != nil {
			t.Fatal(err)
		}
		if bought := countUses(record, counts); min(bought[0], bought[1]) < 5 {
			t.Errorf("in game %d the sides buy %v units", n, bought)
		}
	}
	for _, name := range slices.Sorted(maps.Keys(uses)) {
		if t.Logf("%7.2f a game: %s", float64(counts[name])/float64(*usageGames), name); counts[name] == 0 {
			t.Errorf("%q is never used", name)
		}
	}
}

// countUses adds a game to the counts, and returns how many units each seat bought.
func countUses(record *env.Record, counts map[string]int) (bought [2]int) {
	for _, entry := range record.Entries {
		if strings.HasPrefix(entry.Action, "buy ") {
			counts[entry.Action]++
			bought[entry.Seat]++
		}
		for name, pattern := range uses {
			if pattern != nil && pattern.MatchString(entry.Action) {
				counts[name]++
			}
		}
	}
	return bought
}
