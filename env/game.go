// Package env is the contract between a game and everything that plays it.
//
// A rule set is a [Rules] value. It loads a [Scenario], which starts a [State]:
// a stepwise state machine for two seats. A [Referee] runs a real game and
// writes its [Record]; [Env] and [Batch] wrap the referee for training loops.
// Package envtest checks a game against the contract.
package env

import (
	"encoding/json"
	"io/fs"
	"math/rand/v2"
)

// Rules describes a rule set. It is read-only once in use.
type Rules struct {
	// Name is the rule set's name on the command line, in lower case.
	Name string
	// Summary says what the game is, in one line.
	Summary string
	// Version changes whenever the same actions and dice would play out differently.
	Version int
	// MenuVersion changes whenever menus or script terms do, which changes how agents play.
	MenuVersion int
	// Dice declares that steps may roll dice.
	Dice bool
	// Secrets declares that states implement [Secretive].
	Secrets bool
	// Features names the columns of an [Observation].
	Features Features
	// Glossary says what they mean, and may be empty.
	Glossary Glossary
	// Terms names the columns of [Scripter], if states implement it.
	Terms Terms
	// Files holds what the game ships, and may be nil or lack any of these:
	// scenarios/default.yaml, scenarios/NAME.yaml, armies/NAME.yaml, script.json
	// (the scripted agent), training.yaml (the recipe), model.safetensors,
	// search.yaml (how to search with that), levels.json (the levels' ratings),
	// tactics/NAME.yaml, and for the page lessons.yaml, rulebook.md and blanks.json.
	Files fs.FS
	// Load reads a scenario file, or what [Scenario] marshals. Every error that
	// the scenario could cause in any draw, it reports here.
	Load func(Source) (Scenario, error)
	// LoadArmy checks an army file and returns the army as self-contained JSON.
	// It is nil in a game without armies.
	LoadArmy func(File) (json.RawMessage, error)
	// LoadList is LoadArmy for the tools that price cards and build armies. It may be nil.
	LoadList func(File) (List, error)
}

// A Scenario is the options, table and armies of a game. It is immutable, and
// safe to share between goroutines.
type Scenario interface {
	// Info describes the scenario.
	Info() Info
	// Draw settles all that the scenario leaves to chance, such as terrain and
	// armies. A scenario that leaves nothing open returns itself.
	Draw(setup *rand.Rand) Scenario
	// Start returns the first state of a scenario that Draw returned.
	Start() State
	// Marshaler writes a self-contained scenario file that [Rules.Load] reads
	// back: an object whose first field, "rules", is the rule set's name.
	json.Marshaler
}

// Info is what callers need to know of a scenario before they play it.
type Info struct {
	// MaxEntities and MaxMenu bound the rows of an observation, in every draw.
	MaxEntities, MaxMenu int
	// MaxModels bounds the models of a raw observation, where they may be more than MaxEntities.
	MaxModels int
	// MaxSteps bounds a game. The referee truncates a longer one, as a draw.
	MaxSteps int
	// Opening is how many steps the referee draws from the menu as part of the
	// set-up, so that games without dice or drawn tables differ.
	Opening int
	// Armies names each seat's army in a drawn scenario, if the game has armies.
	Armies [2]string
	// Limits is what the scenario allows any army.
	Limits Limits
	// Warnings are remarks on a scenario that is legal but probably not meant.
	Warnings []string
}

// A Game is a rule set with one of its scenarios.
type Game struct {
	// Name is what the user called it, such as "evolution/crossroads".
	Name     string
	Rules    *Rules
	Scenario Scenario
}
