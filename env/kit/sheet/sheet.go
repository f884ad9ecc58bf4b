// Package sheet is what the wargames' scenario and army files have in common:
// the values that players write, the armies of a scenario, and the limits.
//
// A game declares its file as a struct, and reads it with [env.File.Decode]:
//
//	type file struct {
//		sheet.Mark
//		Rules  string             `json:"rules"`
//		Turns  int                `json:"turns" sheet:"default=8,min=1,max=100"`
//		Armies sheet.Armies[army] `json:"armies"`
//	}
//
//	var f file
//	err := source.Decode("evolution", &f)
//	err = f.Armies.Open(source, "evolution", (*army).check)
//	err = f.At("terrain", 3, "kind").Errorf("...")
package sheet

import (
	"errors"
	"io/fs"
	"regexp"
	"strconv"
	"strings"

	"github.com/sandtable/sandtable/env"
	"github.com/sandtable/sandtable/env/internal/strict"
)

// The limits of a scenario. Those of models and units are for each side.
const (
	MaxModels  = 1000
	MaxUnits   = 200
	MaxTerrain = 500
)

// A Mark is a value's place in a file. A struct that embeds one learns where it
// was written, for the errors of later checks. A type that is written in several
// shapes has a method UnmarshalSheet(Mark) error, which may call Decode.
type Mark = strict.Mark

// Fold returns the form in which names are compared: see [strict.Fold].
func Fold(name string) string { return strict.Fold(name) }

// Pick returns the index of a name among the known ones, as [Fold] compares
// them. The error says what kind of thing is unknown, and gives the nearest.
func Pick(kind, name string, known []string) (int, error) { return strict.Pick(kind, name, known) }

var counted = regexp.MustCompile(`^(\d{1,9})(?:\s*[xX×*])?\s+(.+)$`)

// Counted reads an entry of a list, such as "4 x rifleman", "4 rifleman" or, for one, "rifleman".
func Counted(entry string) (count int, name string) {
	entry = strings.TrimSpace(entry)
	parts := counted.FindStringSubmatch(entry)
	if parts == nil {
		return 1, entry
	}
	count, _ = strconv.Atoi(parts[1]) // It has at most nine digits.
	return count, parts[2]
}

// Shipped reads one of the files that a game ships, such as the cards that any army may name.
// It leaves into as it is if there are no files, or not that one.
func Shipped(files fs.FS, rules, name string, into any) error {
	if files == nil {
		return nil
	}
	text, err := fs.ReadFile(files, name)
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	if err != nil {
		return err
	}
	return env.File{Name: rules + "/" + name, Text: text}.Decode(rules, into)
}
