// Package battle is a small wargame on a grid, with secret purchases, hit
// points, crewed vehicles and aircraft. Its rulebook is docs/battle.md, whose
// rule numbers, B1 to B14, the comments and refusals use.
package battle

import (
	"io/fs"
	"slices"

	"github.com/sandtable/sandtable/env"
	"github.com/sandtable/sandtable/env/internal/sheet"
)

const rulesName = "battle"

// New returns the rules. The files are its scenarios, armies, script and model, and may be nil.
func New(files fs.FS) *env.Rules {
	return &env.Rules{
		Name:        rulesName,
		Summary:     "A grid battle with secret purchases, crewed vehicles and aircraft",
		Version:     1,
		MenuVersion: 1,
		Dice:        true,
		Secrets:     true,
		Features:    env.Features{Globals: globalNames(), Entities: entityNames[:], Menu: slices.Concat(columnNames[:menuFeatures], termNames(products))},
		Terms:       env.Terms{Menu: termNames(terms), Evaluation: standingNames[:]},
		Files:       files,
		Load:        load,
		LoadArmy:    sheet.ArmyLoader(rulesName, (*army).check),
	}
}
