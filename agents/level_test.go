package agents_test

import (
	"io/fs"
	"strings"
	"testing"
	"testing/fstest"

	"golang.org/x/text/encoding/unicode"

	"github.com/sandtable/sandtable/agents"
	"github.com/sandtable/sandtable/env/games"
)

// A new model, menu or search needs new ratings.
func TestShippedLevelsAreRated(t *testing.T) {
	for _, rules := range games.New().All() {
		levels, err := agents.Levels(rules)
		if len(levels) != 5 || err != nil {
			t.Errorf("%s has %d levels: %v", rules.Name, len(levels), err)
		}
		for _, level := range levels {
			if !level.Rated {
				t.Errorf("%s/levels.json has no rating of %q", rules.Name, playerOf(level.Spec, builtIn(rules.Name), "").Identity)
			}
		}
	}
}

// Windows PowerShell writes UTF-16 when a command's output is sent to a file.
func TestLevelsAreRatedFromAFileInUTF16(t *testing.T) {
	rules := *builtIn("pig").Rules
	model, _ := fs.ReadFile(rules.Files, "model.safetensors")
	levels, _ := fs.ReadFile(rules.Files, "levels.json")
	levels, _ = unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().Bytes(levels)
	rules.Files = fstest.MapFS{"model.safetensors": {Data: model}, "levels.json": {Data: levels}}
	if levels, err := agents.Levels(&rules); !levels[0].Rated || err != nil {
		t.Errorf("got %+v and %v", levels, err)
	}
}

func TestDamagedRatingsGiveTheCause(t *testing.T) {
	rules := *builtIn("pig").Rules
	model, _ := fs.ReadFile(rules.Files, "model.safetensors")
	for text, words := range map[string]string{"{\n\"version\": 1,}": "line 2", `{"version": 2}`: "version is 2"} {
		rules.Files = fstest.MapFS{"model.safetensors": {Data: model}, "levels.json": {Data: []byte(text)}}
		if levels, err := agents.Levels(&rules); len(levels) != 5 || err == nil || !strings.Contains(err.Error(), words) {
			t.Errorf("%s gave %+v and %v", text, levels, err)
		}
	}
}

func TestARatingDoesNotOutliveItsMenu(t *testing.T) {
	rules := *builtIn("pig").Rules
	rules.MenuVersion++
	if levels, err := agents.Levels(&rules); levels[0].Rated || err != nil {
		t.Errorf("got %+v and %v", levels, err)
	}
}
