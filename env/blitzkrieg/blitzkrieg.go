// Package blitzkrieg is an attack on a thinly held table, fought by detachments
// of infantry, vehicles, flyers and war engines. Seat 0 is the Attacker, and
// seat 1 the Defender, whose first detachments are hidden among dummies.
//
// The rule numbers in comments and refusals are those of docs/blitzkrieg.md.
// The core rules follow Epic Remastered, by Eric Weston and contributors.
package blitzkrieg

import (
	"io/fs"
	"sync"

	"github.com/sandtable/sandtable/env"
	"github.com/sandtable/sandtable/env/internal/sheet"
)

const rulesName = "blitzkrieg"

// The roles of the seats.
const (
	attacker env.Seat = 0
	defender env.Seat = 1
)

var roleNames = [2]string{"Attacker", "Defender"}

// New returns the rule set. Beside what any game ships, files holds units.yaml:
// the units that every army may field without describing them. It may be nil.
func New(files fs.FS) *env.Rules {
	standard := sync.OnceValues(func() ([]profile, error) { return readStandardUnits(files) })
	checkArmy := func(a *army) error {
		known, err := standard()
		if err != nil {
			return err
		}
		return a.check(known)
	}
	return &env.Rules{
		Name:        rulesName,
		Summary:     "An armoured attack on a thinly held table, against hidden defenders and their reserves",
		Version:     1,
		MenuVersion: 1,
		Dice:        true,
		Secrets:     true,
		Features:    env.Features{Globals: globalNames, Entities: entityNames, Menu: termNames[:]},
		Terms:       env.Terms{Menu: termNames[:], Evaluation: evaluationNames},
		Files:       files,
		Load:        func(source env.Source) (env.Scenario, error) { return load(source, checkArmy) },
		LoadArmy:    sheet.ArmyLoader(rulesName, checkArmy),
	}
}
