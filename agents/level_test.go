package agents_test

import (
	"testing"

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

func TestARatingDoesNotOutliveItsMenu(t *testing.T) {
	rules := *builtIn("pig").Rules
	rules.MenuVersion++
	if level := agents.Levels(&rules)[0]; level.Rated {
		t.Errorf("got %+v", level)
	}
}
