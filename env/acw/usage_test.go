package acw_test

import (
	"encoding/json"
	"flag"
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/sandtable/sandtable/agents"
	"github.com/sandtable/sandtable/env"
	"github.com/sandtable/sandtable/env/games"
)

var usageAgent = flag.String("agent", "scripted", "the agent whose self-play is counted and timed")

// TestEveryOrderAndUnitTypeIsUsed counts what an agent does. For the counts, of a model for example:
//
//	go test ./env/acw -run IsUsed -v -agent neural:sims=0
func TestEveryOrderAndUnitTypeIsUsed(t *testing.T) {
	game := open(t, "acw")
	verbs, attacks, events := map[string]int{}, map[string]int{}, map[string]int{}
	others, err := games.New(game.Rules).Open("acw", []string{"zouaves", "raiders"})
	if err != nil {
		t.Fatal(err)
	}
	for _, record := range append(selfPlay(t, game), selfPlay(t, others)...) {
		titles := unitTitles(t, game.Rules, record)
		for _, entry := range record.Entries {
			words := strings.Fields(entry.Action)
			if verbs[words[0]]++; words[0] == "shoot" || words[0] == "charge" {
				attacks[titles[words[1]]]++
			}
			for _, event := range entry.Events {
				events[event.Kind]++
			}
		}
	}
	used := func(what string, counts map[string]int, want string) {
		t.Logf("%s: %v", what, counts)
		for name := range strings.SplitSeq(want, ",") {
			if counts[name] == 0 {
				t.Errorf("no %s of the kind %q, only %v", what, name, slices.Sorted(maps.Keys(counts)))
			}
		}
	}
	used("actions", verbs, "halt,advance,double,sidestep,back,face,charge,shoot,reserve,rise")
	used("attacks", attacks, "militia company,militia regiment,militia brigade,line company,line regiment,line brigade,"+
		"veteran company,veteran regiment,veteran brigade,"+
		"cavalry troop,cavalry regiment,officer,cannon,zombie company,zombie regiment,zombie brigade")
	used("events", events, "volley,melee,nerve,inspired,regroup,risen")
}

// start returns the first state of a recorded game.
func start(t testing.TB, rules *env.Rules, record *env.Record) env.State {
	scenario, err := rules.Load(env.Source{File: env.File{Name: "record", Text: record.Scenario}})
	if err != nil {
		t.Fatal(err)
	}
	return scenario.Start()
}

// unitTitles gives the type and size of each unit that starts a game.
func unitTitles(t *testing.T, rules *env.Rules, record *env.Record) map[string]string {
	var view struct {
		Units []struct{ ID, Type, Size string }
	}
	text, _ := json.Marshal(start(t, rules, record).View())
	if err := json.Unmarshal(text, &view); err != nil {
		t.Fatal(err)
	}
	titles := map[string]string{}
	for _, u := range view.Units {
		titles["zombie"+strings.TrimPrefix(u.ID, u.Type)] = "risen"
		titles[u.ID] = strings.TrimSpace(u.Type + " " + u.Size)
	}
	return titles
}

func selfPlay(t testing.TB, game env.Game) (records []*env.Record) {
	player, err := agents.New(*usageAgent, game.Rules, agents.Options{})
	if err != nil {
		t.Fatal(err)
	}
	arena := agents.NewArena(game, player, player)
	defer arena.Close()
	for n := range 40 {
		outcome, err := arena.Play(t.Context(), env.ParseSeed("usage").Deal(n), 0, true)
		if err != nil {
			t.Fatal(err)
		}
		record, err := outcome.Referee.Record([2]string{})
		if err != nil {
			t.Fatal(err)
		}
		records = append(records, record)
	}
	return records
}
