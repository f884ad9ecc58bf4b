// Skirmish is Sandtable with one more game: a few fighters a side, on a
// free-measure table. It is the worked example of the manual's "Add a game".
package main

import (
	"embed"
	"io/fs"

	"github.com/sandtable/sandtable/cmd"
	"github.com/sandtable/sandtable/env"
	"github.com/sandtable/sandtable/env/kit/feature"
	"github.com/sandtable/sandtable/env/kit/sheet"
)

const name = "skirmish"

//go:embed data
var data embed.FS

func main() { cmd.Main(newRules()) }

func newRules() *env.Rules {
	files, _ := fs.Sub(data, "data") // Only an invalid path fails.
	return &env.Rules{
		Name: name, Summary: "A few fighters a side contest the middle of a small table",
		Version: 1, MenuVersion: 1, Dice: true, Files: files,
		Load: load, LoadArmy: sheet.ArmyLoader[army](name, nil),
		Features: env.Features{
			Globals: feature.Names[globalRow](), Entities: feature.Names[fighterRow](), Menu: feature.Names[entryRow](),
		},
		Glossary: env.Glossary{
			Globals: feature.About[globalRow](), Entities: feature.About[fighterRow](), Menu: feature.About[entryRow](),
		},
	}
}
