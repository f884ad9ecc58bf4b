// Package acw is a game of American Civil War regiments, with an optional army
// of zombies. Units are blocks with a facing on a free-measure table.
//
// The rules are numbered A1 to A20, as in docs/acw.md, and have a file for each
// chapter. Every action, from the menu or from text, passes the same check and
// is carried out by the same code. The menu, the estimates and forecasts behind
// the features, and the script's terms are in files of their own, and decide
// no rule.
package acw

import (
	"io/fs"

	"github.com/sandtable/sandtable/env"
	"github.com/sandtable/sandtable/env/internal/sheet"
)

const rulesName = "acw"

// New returns the rules. The files are its scenarios, armies, script and model, and may be nil.
func New(files fs.FS) *env.Rules {
	return &env.Rules{
		Name:    rulesName,
		Summary: "American Civil War regiments that wheel, volley, charge and rout, with zombies if you like",
		Version: 1, MenuVersion: 1, Dice: true,
		Features: env.Features{Globals: globalFeatures, Entities: entityFeatures[:], Menu: entryFeatures[:]},
		Terms:    env.Terms{Menu: entryFeatures[:scriptTerms], Evaluation: evaluationTerms[:]},
		Files:    files,
		Load:     load,
		LoadArmy: sheet.ArmyLoader(rulesName, (*army).check),
	}
}
