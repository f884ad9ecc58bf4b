package env

import (
	"encoding/json"
	"fmt"
)

// Keeper is implemented by states that can be stored apart from the steps that
// led to them, so that a saved game goes on after a rule has been corrected.
type Keeper interface {
	// Position returns all that has changed since the start, both seats' secrets
	// and waiting dice included, as an object with a "version" of its own.
	Position() (json.RawMessage, error)
	// Restore puts a state of the same drawn scenario into a position that this
	// release or an earlier one wrote. On an error it has changed nothing.
	Restore(position json.RawMessage) error
}

// ReadPosition decodes a [Keeper]'s position, whose "version" is from 1 to the newest that the
// game knows. The version is read first, as a newer position need not fit today's fields.
func ReadPosition(position json.RawMessage, newest int, into any) error {
	var head struct {
		Version int `json:"version"`
	}
	if err := json.Unmarshal(position, &head); err != nil {
		return fmt.Errorf("not a position: %w", err)
	}
	if head.Version < 1 || head.Version > newest {
		return fmt.Errorf("the position has version %d, and this release reads up to %d", head.Version, newest)
	}
	if err := json.Unmarshal(position, into); err != nil {
		return fmt.Errorf("the position is damaged: %w", err)
	}
	return nil
}

// Arranger is implemented by states in which a scenario's set-up may do what a player may not,
// such as deploy a unit further out. A set-up then still loads after such a limit has been tightened.
type Arranger interface {
	// Arrange takes an action that Play refuses or would roll other dice for, if a set-up may, and
	// reports whether it did. If it did not, the state is thrown away.
	Arrange(action string, dice *FixedDice) bool
}

// Corrector is implemented by states that can be made to match a real table.
type Corrector interface {
	// Correct applies a correction such as "place 3.2 14.5,22 90". It is no step:
	// it rolls no dice and spends no action, though the menu may change. On an
	// error, a [*Refusal], it has changed nothing.
	Correct(correction string, log *Log) error
}

// Explainer is implemented by states that can say what speaks for a menu entry.
type Explainer interface {
	// Reasons returns a few short phrases from the rules' own figures, such as
	// "in cover" and "1.8 expected kills next action", the weightiest first. It
	// uses only what the deciding seat knows.
	Reasons(entry int) []string
}

// Mustered is implemented by the states of a game with armies. Their steps tell
// [Log.Harm] of every loss.
type Mustered interface {
	// Units lists every unit that either seat has or had. A unit keeps its index.
	Units() []Unit
}

// A Unit is an entry of an army.
type Unit struct {
	Seat Seat
	// Name is its name in the army file, and Points what it costs there.
	Name   string
	Points int
}

// A Harm is a loss that a unit took.
type Harm struct {
	// By and On index [Mustered.Units]. By is -1 where no unit did it, as with a minefield.
	By, On int
	// Share is the part of the unit's full strength that was lost. A unit's shares
	// add up to 1 once it is out of the game.
	Share float64
}

// Opener is implemented by the states of a game whose players make choices before the first turn.
type Opener interface {
	// Opening returns what the coming step is about, or "" once play has begun. The
	// seat that takes the first step after that is the one that goes first.
	Opening() Topic
}

// A Topic is a kind of opening choice, in a word or two. A game may have others than these.
type Topic string

// The topics that games share.
const (
	OrderOfPlay Topic = "order of play"
	Edge        Topic = "edge"
	Purchases   Topic = "purchases"
	Deployment  Topic = "deployment"
)

// Scorer is implemented by states that can say how the score stands, for those who shape a reward.
type Scorer interface {
	// Standings returns each seat's, from what both seats know.
	Standings() [2]Standing
}

// A Standing is the parts of a seat's score so far.
type Standing struct {
	// Points is what the rules have it score, and Losses the cost of all that it has lost.
	Points, Losses int
	// Objectives counts those that it holds.
	Objectives int
}
