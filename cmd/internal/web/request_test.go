package web

import (
	"bytes"
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/sandtable/sandtable/env/games"
)

func TestARequestNamesNoPathAndNoCommand(t *testing.T) {
	s := newSite(t)
	army := filepath.Join(s.Saves, "army.yaml")
	scenario := filepath.Join(s.Saves, "scenario.yaml")
	text := []byte("rules: acw\narmies: [" + army + ", union]\n")
	sheet := must(must(games.ArmySheet(must(catalogue.Rules("acw")), "union")).YAML())
	for path, content := range map[string][]byte{army: sheet, scenario: text} {
		if err := os.WriteFile(path, content, 0o600); err != nil {
			t.Fatal(err)
		}
	}
	must(catalogue.Open(scenario, nil)) // The command line would take it.
	for name, c := range map[string]gameForm{
		"a scenario's path":        {Scenario: file{Name: scenario}},
		"an army's path":           {Scenario: file{Name: "acw"}, Armies: []file{{Name: army}, {Name: army}}},
		"a path inside a scenario": {Scenario: file{Name: scenario, Text: text}},
		"a spec":                   {Scenario: file{Name: "pig"}, Seating: Seating{Seats: [2]string{Person, "mcts:sims=5"}}},
		"a day to think":           {Scenario: file{Name: "pig"}, Seating: Seating{Seconds: 86400}},
	} {
		if status, answer := s.send("games", c); status != http.StatusBadRequest {
			t.Errorf("%s: status %d: %s", name, status, answer)
		}
	}
	ask[map[string]string](s, "games", gameForm{Scenario: file{Name: "acw"}, Armies: []file{{Name: "mine", Text: sheet}, {Name: "union"}}})
	for _, path := range []string{"games/..%2Farmy", "records/game-..%2Farmy", "rules/..%2FREADME"} {
		if status, _ := s.send(path, nil); status == http.StatusOK {
			t.Errorf("%s is served", path)
		}
	}
}

func TestALargeRequestIsRefused(t *testing.T) {
	status, answer := newSite(t).send("games", bytes.Repeat([]byte(" "), maxRequestBytes+1))
	if status != http.StatusRequestEntityTooLarge || !bytes.Contains(answer, []byte("4 MiB")) {
		t.Errorf("status %d: %s", status, answer)
	}
}

func TestADamagedSaveIsListedWithItsFault(t *testing.T) {
	s := newSite(t)
	if err := os.WriteFile(s.savePath(newID()), []byte(`{"format":"sandtable-save","version":2,"record":7}`), 0o600); err != nil {
		t.Fatal(err)
	}
	if saved := ask[savedPage](s, "games", nil).Games; len(saved) != 1 || !strings.Contains(saved[0].Fault, "version 2") {
		t.Errorf("%+v", saved)
	}
}

func TestEverySavedGameCanBeReached(t *testing.T) {
	s := newSite(t)
	for range savesPerPage + 1 {
		if err := os.WriteFile(s.savePath(newID()), nil, 0o600); err != nil {
			t.Fatal(err)
		}
	}
	first, rest := ask[savedPage](s, "games", nil), ask[savedPage](s, fmt.Sprint("games?skip=", savesPerPage), nil)
	if first.Older != 1 || rest.Older != 0 || len(rest.Games) != 1 || slices.Contains(first.Games, rest.Games[0]) {
		t.Errorf("%+v is followed by %+v", first, rest)
	}
}

func TestATrainingLogMayEndInHalfALine(t *testing.T) {
	s := newSite(t, func(c *Config) { c.Metrics = filepath.Join(c.Saves, "metrics.jsonl") })
	text := strings.Repeat(`{"kind":"learning","games":1}`+"\n", 3*maxMetricLines) + `{"kind":"learning","games":2}` + "\n" + `{"kind":"rat`
	if err := os.WriteFile(s.Metrics, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
	lines := ask[struct{ Learning []struct{ Games int } }](s, "training", nil).Learning
	if len(lines) > maxMetricLines || lines[len(lines)-1].Games != 2 {
		t.Errorf("%d lines, ending in %v", len(lines), lines[len(lines)-1])
	}
}
