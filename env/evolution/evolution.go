// Package evolution is Battlefield Evolution and its World at War options: squad
// combat with single models on a free-measure table.
//
// The rules have a file for each chapter, and their comments cite the numbers of
// docs/evolution.md and docs/world-at-war.md. They use integers only. The menu,
// the survey and the features are the AI's, and estimate with floats.
package evolution

import (
	"io/fs"

	"github.com/sandtable/sandtable/env"
)

// New returns the rules of Battlefield Evolution. files holds what the game
// ships, and may be nil; its armoury.yaml has cards that any army may name.
func New(files fs.FS) *env.Rules {
	return newRules("evolution", "Battlefield Evolution: near-future squads and vehicles, with reactions", files, false)
}

// NewWorldAtWar is [New] with the four World at War options on, unless a
// scenario turns them off.
func NewWorldAtWar(files fs.FS) *env.Rules {
	return newRules("world-at-war", "World at War: Battlefield Evolution in 1944, with initiative and alternating activation", files, true)
}

func newRules(name, summary string, files fs.FS, atWar bool) *env.Rules {
	l := newLoader(name, files, atWar)
	return &env.Rules{
		Name: name, Summary: summary, Version: 1, MenuVersion: 1, Dice: true,
		Features: features, Terms: terms, Files: files,
		Load: l.loadScenario, LoadArmy: l.loadArmy,
	}
}
