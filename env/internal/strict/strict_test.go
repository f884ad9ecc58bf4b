package strict

import (
	"fmt"
	"strings"
	"testing"
)

type unit struct {
	Name  string   `json:"name" sheet:"required"`
	Count int      `json:"count" sheet:"default=1,min=1,max=9"`
	Kind  string   `json:"unit_kind" sheet:"default=foot,oneof=foot|horse"`
	Arms  []string `json:"arms"`
}

func read(name, text string) (u unit, err error) {
	root, err := Parse(name, []byte(text))
	if err != nil {
		return u, err
	}
	return u, root.DecodeSheet("toy", &u)
}

func TestFilesAsPeopleAndProgramsWriteThem(t *testing.T) {
	for text, want := range map[string]string{
		"name: a": "{a 1 foot []}",
		"\ufeffName: a\r\nUnit Kind: HORSE\r\narms: x\r\n": "{a 1 horse [x]}",
		"%YAML 1.2\n---\nname: a\n...\n":                   "{a 1 foot []}",
		"# made by a tool\r\n%YAML 1.2\r\n---\r\nname: a":  "{a 1 foot []}",
		"name: |-\n  %YAML 1.2":                            "{%YAML 1.2 1 foot []}",
		`{"name": "\ud83d\udde1 \u00e9"}`:                  "{🗡 é 1 foot []}",
		`{"name": "\\ud83d\\udde1"}`:                       `{\ud83d\udde1 1 foot []}`,
		`name: '\ud83d\udde1'`:                             `{\ud83d\udde1 1 foot []}`,
		"<<: &b {count: 2, name: b}\nname: a":              "{a 2 foot []}",
	} {
		if got, err := read("u.yaml", text); err != nil || fmt.Sprint(got) != want {
			t.Errorf("%q gives %v and %v, not %s", text, got, err, want)
		}
	}
}

func TestMistakesAreNamedWithTheirLine(t *testing.T) {
	for text, want := range map[string]string{
		"count: 2":                      `u.yaml:1: "name" is missing`,
		"name: a\ncuont: 2":             `u.yaml:2: unknown key "cuont"; did you mean "count"?`,
		"name: a\nNAME: b":              "u.yaml:2: \"NAME\" is given twice, first on line 1",
		"%YAML 1.2\n---\ncount: 10":     "u.yaml:3:",
		"name: a\n---\nname: b":         "u.yaml:3: a second document",
		"name: a\nversion: 2":           "u.yaml:2: the file has format version 2",
		"name: a\nrules: other":         "u.yaml:2: this is written for the rules",
		"name: a\narms:\n\t- x":         "indent with spaces",
		"name: &n [*n]":                 "inside its own anchor",
		strings.Repeat("#", MaxBytes+1): "at most 1 MiB",
	} {
		if _, err := read("u.yaml", text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.40q gives %v, not %s", text, err, want)
		}
	}
}

func TestARosterIsNamedForWhatItIs(t *testing.T) {
	const xml = "<?xml version=\"1.0\"?>\n<roster name=\"Scouts\"/>"
	for name, text := range map[string]string{"a.ros": xml, "a.xml": xml, "A.ROSZ": "PK\x03\x04\xff"} {
		if _, err := read(name, text); err == nil || !strings.Contains(err.Error(), "BattleScribe roster") {
			t.Errorf("%s gives %v", name, err)
		}
	}
}

func TestWholeNumbersAsProgramsWriteThem(t *testing.T) {
	for text, want := range map[string]int64{
		"010": 10, "010.0": 10, "-4.00": -4, "5e5": 500_000, "1.5E+03": 1500, "500_000": 500_000,
	} {
		if got, ok := Whole(text); !ok || got != want {
			t.Errorf("%s reads as %d, %v", text, got, ok)
		}
	}
	for _, text := range []string{"", "1.5", "1.000", "1.500", "1,000", "1e-1", "1e19", "0x10", "4/2"} {
		if got, ok := Whole(text); ok {
			t.Errorf("%s reads as %d", text, got)
		}
	}
}

func TestACurlyApostropheIsAStraightOne(t *testing.T) {
	if i, err := Pick("unit", "General’s Staff", []string{"general", "general's staff"}); i != 1 {
		t.Errorf("picked %d, %v", i, err)
	}
}
