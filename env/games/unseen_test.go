package games_test

import (
	"path/filepath"
	"testing"
)

func TestEachWargameHasFiveUnseenScenarios(t *testing.T) {
	for _, wild := range wildGames(t) {
		paths, err := filepath.Glob(filepath.Join("..", "..", "docs", "unseen", wild.Rules.Name, "*.yaml"))
		if err != nil || len(paths) != 5 {
			t.Fatalf("%s has the unseen scenarios %v: %v", wild.Rules.Name, paths, err)
		}
		for _, path := range paths {
			if game, err := builtIn.Open(path, nil); err != nil || game.Rules != wild.Rules {
				t.Errorf("%s is no scenario of %s: %v", path, wild.Rules.Name, err)
			}
		}
	}
}
