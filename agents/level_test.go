package agents_test

import (
	"io/fs"
	"testing"
	"testing/fstest"

	"golang.org/x/text/encoding/unicode"

	"github.com/sandtable/sandtable/agents"
	"github.com/sandtable/sandtable/env/games"
)

// A new model, menu or search needs new ratings.
func TestShippedLevelsAreRated(t *testing.T) {
	for _, rules := range games.New().All() {
		levels := agents.Levels(rules)
		if len(levels) != 5 {
			t.Errorf("%s has %d levels", rules.Name, len(levels))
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
	if level := agents.Levels(&rules)[0]; !level.Rated {
		t.Errorf("got %+v", level)
	}
}

func TestARatingDoesNotOutliveItsMenu(t *testing.T) {
	rules := *builtIn("pig").Rules
	rules.MenuVersion++
	if level := agents.Levels(&rules)[0]; level.Rated {
		t.Errorf("got %+v", level)
	}
}
