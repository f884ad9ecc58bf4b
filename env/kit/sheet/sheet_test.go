package sheet_test

import (
	"encoding/json"
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/sandtable/sandtable/env"
	"github.com/sandtable/sandtable/env/internal/strict"
	"github.com/sandtable/sandtable/env/kit/sheet"
)

type weapon struct {
	Range  sheet.Length `json:"range" sheet:"min=0,max=100"`
	Damage sheet.Dice   `json:"damage" sheet:"default=D6"`
}

type army struct {
	sheet.Mark
	Name    string     `json:"name" sheet:"required"`
	Save    sheet.Need `json:"save"`
	Traits  []string   `json:"traits,omitempty" sheet:"oneof=slow|double suppression"`
	Weapons []weapon   `json:"weapons,omitempty"`
}

func (a *army) check() error {
	for i, w := range a.Weapons {
		if w.Range == 13*sheet.Inch {
			return a.At("weapons", i, "range").Errorf("unlucky")
		}
	}
	return nil
}

type scenario struct {
	Rules     string             `json:"rules"`
	TurnLimit int                `json:"turn_limit" sheet:"default=8,min=1"`
	Night     bool               `json:"night,omitempty"`
	Armies    sheet.Armies[army] `json:"armies"`
}

func load(source env.Source) (*scenario, error) {
	s := new(scenario)
	if err := source.Decode("toy", s); err != nil {
		return nil, err
	}
	return s, s.Armies.Open(source, "toy", (*army).check)
}

func file(name, text string) env.File { return env.File{Name: name, Text: []byte(text)} }

func withArmies(text string) env.Source {
	return env.Source{File: file("s.yaml", text), OpenArmy: func(name string) (env.File, error) {
		switch name {
		case "red", "blue":
			return file(name, "rules: toy\nname: "+name), nil
		case "bad":
			return file("bad.yaml", "name: x\nweapons:\n- range: 1\n- damage: d6\n  range: 13"), nil
		}
		return env.File{}, errors.New("no such army")
	}}
}

func marshal(t *testing.T, source env.Source) string {
	t.Helper()
	s, err := load(source)
	if err != nil {
		t.Fatal(err)
	}
	text, err := json.Marshal(s)
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}

func TestFilesAsPeopleWriteThem(t *testing.T) {
	const text = "\ufeff---\r\nRules: TOY\r\nversion: 1\r\n\r\nTurn Limit: 010\r\nnight: Yes\r\nARMIES:\r\n" +
		"- &a {name: '12', save: 4+, traits: Double-Suppression, weapons: [{range: 2.5\", damage: 4 x (d6+1)}, {range: 24”}]}\r\n" +
		"- pool:\r\n  - red\r\n  - {<<: *a, Name: 'a: b', save: None, weapons: []}\r\n---\r\n"
	const want = `{"rules":"toy","turn_limit":10,"night":true,"armies":[` +
		`{"name":"12","save":"4+","traits":["double suppression"],"weapons":[{"range":2.5,"damage":"4x(D6+1)"},{"range":24,"damage":"D6"}]},` +
		`{"pool":[{"name":"red","save":"none"},{"name":"a: b","save":"none","traits":["double suppression"]}]}]}`
	if got := marshal(t, withArmies(text)); got != want {
		t.Fatalf("got  %s\nwant %s", got, want)
	}
	tidy, err := strict.Tidy("toy", []byte(want))
	if err != nil || !strings.HasPrefix(string(tidy), "rules: toy\nversion: 1\nturn_limit: 10\n") {
		t.Fatalf("tidied to %s, %v", tidy, err)
	}
	t.Log("\n", string(tidy))
	for _, again := range []string{want, string(tidy)} {
		if got := marshal(t, env.Source{File: file("again", again)}); got != want {
			t.Errorf("%s\nloads back as %s", again, got)
		}
	}
}

func TestMistakesGetTheirLine(t *testing.T) {
	bomb := "a0: &a0 [x, x, x, x, x, x, x, x]\n"
	for i := range 20 {
		bomb += fmt.Sprintf("a%d: &a%[1]d [%s]\n", i+1, strings.Repeat(fmt.Sprintf("*a%d, ", i), 8))
	}
	for text, want := range map[string]string{
		"rules: toy\nturn_limt: 3":                    `s.yaml:2: unknown key "turn_limt"; did you mean "turn_limit"?`,
		"turn_limit: 3\nTurn-Limit: 4":                `s.yaml:2: "Turn-Limit" is given twice, first on line 1`,
		"\nturn_limit: 0":                             "s.yaml:2: turn_limit: the value must be at least 1, not 0",
		"turn_limit: many":                            `s.yaml:1: turn_limit: expected a whole number, but found "many"`,
		"version: 2\nnovelty: 1":                      "s.yaml:1: the file has format version 2",
		"rules: other":                                `s.yaml:1: this is written for the rules "other"`,
		"night: true\n\tarmies: [":                    "s.yaml:2: not valid YAML",
		"night: true\n---\nnight: false":              "s.yaml:3: a second document",
		"armies:\n\t- red":                            "s.yaml:2: not valid YAML: found character that cannot start any token; indent with spaces",
		"My battle\nnight: true":                      "s.yaml:2: not valid YAML: mapping values are not allowed in this context; check the indent",
		"- a":                                         "s.yaml:1: expected lines of the form",
		"armies: &a [*a]":                             "s.yaml:1: the alias *a is inside its own anchor",
		"":                                            `s.yaml:1: "armies" is missing`,
		"armies: [red]":                               "s.yaml:1: armies: expected a list of 2, but found 1",
		"armies: red":                                 "s.yaml:1: armies: expected a list of two",
		"armies:\n- red\n- green":                     "s.yaml:3: no such army",
		"armies:\n- red\n- bad":                       "bad.yaml:5: unlucky",
		"armies:\n- red\n- save: 4+":                  `s.yaml:3: "name" is missing`,
		"armies:\n- red\n- pool: []":                  "s.yaml:3: pool: the length must be at least 1",
		"armies:\n- red\n- name: \"\\e[2J\"":          "s.yaml:3: name: expected text without control",
		"armies:\n- red\n- traits:\n  - slow\n  - sl": `s.yaml:5: traits: unknown name "sl"; did you mean "slow"?`,
		bomb:                         "s.yaml:7: a scenario or army file may have at most 1 MiB with its aliases",
		strings.Repeat("#", 1<<20+1): "s.yaml: a scenario or army file may have at most 1 MiB",
	} {
		if _, err := load(withArmies(text)); err == nil || !strings.HasPrefix(err.Error(), want) {
			t.Errorf("%.60q gives %v, want %s", text, err, want)
		}
	}
}

func TestArmies(t *testing.T) {
	source := withArmies("armies: {pool: [red, blue]}")
	if got := marshal(t, source); !strings.Contains(got, `"armies":{"pool":[{"name":"red"`) {
		t.Errorf("a shared pool is written as %s", got)
	}
	s, _ := load(source)
	seen, rng := map[string]bool{}, env.Seed{}.Rand()
	for range 50 {
		drawn := s.Armies.Draw(rng)
		seen[fmt.Sprint(drawn.Fixed(), drawn.Of(0).Name, drawn.Of(1).Name)] = true
	}
	if len(seen) != 4 || s.Armies.Fixed() {
		t.Errorf("the draws are %v", seen)
	}
	source.OpenArmy = nil
	if _, err := load(source); err == nil || !strings.Contains(err.Error(), "must be written out") {
		t.Errorf("a self-contained scenario that names an army gives %v", err)
	}
	source.Armies = []env.File{file("a", "name: a"), file("b", "name: b")}
	if s, err := load(source); err != nil || s.Armies.Of(0).Name != "a" || s.Armies.Of(1).Name != "b" {
		t.Errorf("the player's armies are not used: %v", err)
	}
}

func TestValues(t *testing.T) {
	for _, c := range []struct {
		value interface {
			fmt.Stringer
			UnmarshalText([]byte) error
		}
		good map[string]string
		bad  []string
	}{
		{new(sheet.Need), map[string]string{"4+": "4+", "4": "4+", "4.0": "4+", "10 +": "10+", "NONE": "none"}, []string{"", "0", "4++", "x"}},
		{
			new(sheet.Length),
			map[string]string{
				"24": `24"`, "24 In.": `24"`, "-.5”": `-0.5"`, "6 ft": `72"`, "25mm": `0.984"`, "010": `10"`,
				"6.5E+00": `6.5"`, "6.123233995736766e-16": `0"`,
			},
			[]string{"", "2,5", "1 1/2", "3 yards", "1e999", "99999"},
		},
		{
			new(sheet.Dice),
			map[string]string{"2xd6": "2xD6", "2D6": "2D6", "1d10 + 2": "D10+2", "4×D6+1": "4x(D6+1)", "D6-1": "D6-1", "none": "none"},
			[]string{"", "6", "0xD6", "D1", "2x(D6", "200D6"},
		},
	} {
		for text, want := range c.good {
			if err := c.value.UnmarshalText([]byte(text)); err != nil || c.value.String() != want {
				t.Errorf("%q reads as %v, %v; want %s", text, c.value, err, want)
			}
		}
		for _, text := range c.bad {
			if c.value.UnmarshalText([]byte(text)) == nil {
				t.Errorf("%q reads as %v", text, c.value)
			}
		}
	}
	if got := sheet.Length(-2505).In(100); got != -251 {
		t.Errorf("-2.505 inches are %d hundredths", got)
	}
}
