package scene

import (
	"fmt"
	"strings"

	"github.com/sandtable/sandtable/env"
	"github.com/sandtable/sandtable/env/kit/phrase"
)

// An Adviser is a [Drawer] that tells a player what an action risks, before it is confirmed.
type Adviser interface {
	// Caution weighs a legal action. It uses only what the deciding seat knows.
	Caution(action string) Caution
}

// A Narrator is a [Drawer] whose events and refusals name things by the numbers of its action text.
type Narrator interface {
	// Plain returns such a text with names in their place.
	Plain(text string) string
}

// A Caution is what a player should know before an action.
type Caution struct {
	// Threats says what the enemy could then do to the unit, and Shapes draws that.
	Threats []string `json:"threats,omitempty"`
	Shapes  []Shape  `json:"shapes,omitempty"`
	// Warnings says how the action is wasted. One that has any is never played without being confirmed.
	Warnings []string `json:"warnings,omitempty"`
	// Odds adds figures to those of [env.Previewer].
	Odds []env.Odds `json:"odds,omitempty"`
}

// Warn adds a warning, formatted as by fmt.Sprintf, if a condition holds.
func (c *Caution) Warn(holds bool, format string, args ...any) {
	if holds {
		c.Warnings = append(c.Warnings, fmt.Sprintf(format, args...))
	}
}

// Expose adds a threat such as "Can be charged by Line 3 and Line 4", if there are any enemies.
func (c *Caution) Expose(threat string, enemies []string) {
	if len(enemies) > 0 {
		c.Threats = append(c.Threats, threat+" "+Listed(enemies))
	}
}

// mostListed is how many names [Listed] gives in full.
const mostListed = 4

// Listed joins names as in "A, B and C". It counts those past the first few.
func Listed(names []string) string {
	if len(names) > mostListed {
		kept := mostListed - 1
		return fmt.Sprintf("%s and %d more", strings.Join(names[:kept], ", "), len(names)-kept)
	}
	if last := len(names) - 1; last > 0 {
		return strings.Join(names[:last], ", ") + " and " + names[last]
	}
	return strings.Join(names, "")
}

// A Standing is how a battle is won, and how it stands.
type Standing struct {
	// Goals says how to win, a sentence for each way.
	Goals []string `json:"goals"`
	// Leader would win if the game ended now, or has won. It may be [env.Nobody].
	Leader env.Seat `json:"leader"`
	// Why gives the figures that make it so, with the leader's first, such as "2 objectives to 1".
	// Once the game is over it says what decided it.
	Why string `json:"why"`
	// Left says how long is left, until the game is over.
	Left string `json:"left,omitempty"`
}

// Versus writes both seats' figures, with a leader's first, as in "2 objectives to 1".
func Versus(leader env.Seat, figures [2]int, one, many string) string {
	first := max(leader, 0)
	return fmt.Sprintf("%s to %d", phrase.Plural(figures[first], one, many), figures[first.Other()])
}

// TurnsLeft words how many turns, or whatever a game calls them, are left in one that is numbered from 1.
func TurnsLeft(turn, turns int, noun string) string {
	switch turn {
	case 0:
		return phrase.Count(turns, noun) + " to play"
	case turns:
		return "the last " + noun
	}
	return phrase.Count(turns-turn, noun) + " after this one"
}

// A Routine is a kind of decision that comes so often that a player may answer it once for all.
type Routine struct {
	ID    string `json:"id"`
	Label string `json:"label"`
	// Answers lists the standing answers. The first holds until the player picks another.
	Answers []Answer `json:"answers"`
}

// An Answer is a standing answer to a [Routine].
type Answer struct {
	ID    string `json:"id"`
	Label string `json:"label"`
}

// A Grid is a state without a scene whose view is rows of cells.
type Grid interface {
	// Cells says what the page adds to those rows.
	Cells() Cells
}

// Cells are the marks on a [Grid].
type Cells struct {
	// Columns holds the action that a click on each column plays.
	Columns []string `json:"columns"`
	// Lit holds the row, from the top, and the column of each cell that stands out, such as a winning line.
	Lit [][2]int `json:"lit,omitempty"`
}
