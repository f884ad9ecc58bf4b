package acw_test

import (
	"encoding/json"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/sandtable/sandtable/agents"
	"github.com/sandtable/sandtable/env"
)

// TestEveryOrderAndUnitTypeIsUsed counts what scripted agents do. To count what
// other agents did, set SANDTABLE_ACW_RECORDS to a folder from match --records, and use -v.
func TestEveryOrderAndUnitTypeIsUsed(t *testing.T) {
	game := open(t, "acw")
	records := scriptedRecords
	if os.Getenv("SANDTABLE_ACW_RECORDS") != "" {
		records = savedRecords
	}
	verbs, attacks, events := map[string]int{}, map[string]int{}, map[string]int{}
	for _, record := range records(t, game) {
		titles := unitTitles(t, game.Rules, record)
		for _, entry := range record.Entries {
			words := strings.Fields(entry.Action)
			if len(words) == 0 {
				continue
			}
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
	used("events", events, "volley,melee,nerve,regroup,risen")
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

func scriptedRecords(t testing.TB, game env.Game) (records []*env.Record) {
	player, err := agents.New("scripted", game.Rules, agents.Options{})
	if err != nil {
		t.Fatal(err)
	}
	table := agents.NewTable(game, player, player)
	defer table.Close()
	for n := range 40 {
		outcome, err := table.Play(t.Context(), env.ParseSeed("usage").Deal(n), 0, true)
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

func savedRecords(t testing.TB, _ env.Game) (records []*env.Record) {
	paths, err := filepath.Glob(filepath.Join(os.Getenv("SANDTABLE_ACW_RECORDS"), "*.json"))
	if err != nil {
		t.Fatal(err)
	}
	for _, path := range paths {
		text, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		record, err := env.ReadRecord(strings.NewReader(string(text)))
		if err != nil {
			t.Fatalf("%s: %v", path, err)
		}
		records = append(records, record)
	}
	return records
}
