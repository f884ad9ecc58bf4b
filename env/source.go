package env

import "github.com/sandtable/sandtable/env/internal/strict"

// A File is the text of a scenario or army, in YAML, with the name that errors call it by.
type File struct {
	Name string
	Text []byte
}

// A Source is a scenario file and the means to follow what it names.
type Source struct {
	// File is empty for a game that ships no default scenario.
	File
	// Armies, if set, holds an army for each seat, in place of the scenario's.
	Armies []File
	// OpenArmy finds an army that the scenario names: a built-in one, or a path
	// from the scenario's folder. It is nil where the scenario must be
	// self-contained, as in a record.
	OpenArmy func(name string) (File, error)

	// setUp, if [WithSetUp] has set it, is where Decode leaves the scenario's "setup".
	setUp *strict.Mark
}
