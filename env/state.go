package env

import (
	"fmt"
	"math/rand/v2"
)

// A Seat is one of the two sides of a game: 0 or 1.
type Seat int

// Nobody is the seat to decide once a game is over.
const Nobody Seat = -1

// Other returns the opposing seat.
func (s Seat) Other() Seat { return 1 - s }

// Higher returns the seat with the higher figure, or [Nobody] if they are level.
func Higher(figures [2]int) Seat {
	switch {
	case figures[0] > figures[1]:
		return 0
	case figures[0] < figures[1]:
		return 1
	}
	return Nobody
}

// A State is a position together with the one small decision that comes next.
// It may also be a [Scripter], [Previewer], [Explainer], [Keeper], [Corrector],
// [Secretive], [Mustered], [Opener] or [Scorer].
//
// A state holds no generator, and is not safe for concurrent use: even the
// methods that only read it may fill caches. Once warm, Step with a nil log,
// Menu, Observe, Hash and Copy do not allocate.
type State interface {
	// Seat returns who decides next, or [Nobody]. A seat may decide many times in a row.
	Seat() Seat
	// Result returns how the game ended. It is valid once Seat is Nobody.
	Result() Result
	// Menu returns the number of entries in the menu: a short list of good legal
	// actions that depends only on what the deciding seat knows. It is 0 only
	// when the game is over. One entry means that there is no choice, and the
	// referee takes it without asking.
	Menu() int
	// Text returns the action text of a menu entry.
	Text(entry int) string
	// Step takes a menu entry, and tells the log what happened unless that is nil.
	Step(entry int, dice Dice, log *Log)
	// Play takes any action that the rules allow, on the menu or not. An entry's
	// text does exactly what Step does. On an error, a [*Refusal], it has drawn
	// no dice and changed nothing. Once the game is over it refuses every action.
	Play(action string, dice Dice, log *Log) error
	// Observe overwrites obs with the position and menu from the deciding seat's
	// side. It is not called once the game is over.
	Observe(obs *Observation)
	// Hash identifies what the deciding seat knows. Equal hashes mean equal menus
	// and observations.
	Hash() uint64
	// Copy returns an independent copy. It reuses the memory of into, which is
	// nil or a state of the same rule set, from any scenario.
	Copy(into State) State
	// View returns the position as bots read it: a value for encoding/json that
	// shares no memory with the state. It shows all that this copy holds.
	View() any
}

// Result is the end of a game.
type Result struct {
	// Scores is 1 for a win, 0.5 for a draw and 0 for a loss, by seat.
	Scores [2]float64 `json:"scores"`
	// Reason is a short fixed phrase, such as "shattered".
	Reason string `json:"reason"`
}

// Win returns the result in which a seat has won, or a draw for [Nobody].
func Win(seat Seat, reason string) Result {
	if seat == Nobody {
		return Result{Scores: [2]float64{0.5, 0.5}, Reason: reason}
	}
	r := Result{Reason: reason}
	r.Scores[seat] = 1
	return r
}

// A Refusal says why an action is not allowed.
type Refusal struct {
	// Rule is the rule's number in the rulebook, or empty where the text is no action at all.
	Rule   string `json:"rule,omitempty"`
	Reason string `json:"reason"`
}

// Refuse returns a refusal by a rule, whose reason is formatted as by fmt.Sprintf.
func Refuse(rule, format string, args ...any) *Refusal {
	return &Refusal{Rule: rule, Reason: fmt.Sprintf(format, args...)}
}

func (r *Refusal) Error() string {
	if r.Rule == "" {
		return r.Reason
	}
	return r.Rule + ": " + r.Reason
}

// Secretive is implemented by the states of a game with secrets.
type Secretive interface {
	// Hide erases what the viewer, 0 or 1, does not know. Two states that differ
	// only in such secrets are equal afterwards. The state can then be read, copied
	// and hidden from the other seat too, but takes no step until Sample is called.
	Hide(viewer Seat)
	// Sample replaces what Hide erased with a world that fits all that is left.
	// It does not allocate once warm.
	Sample(rng *rand.Rand)
	// Private reports whether the coming step is hidden from the other seat,
	// which then learns only of the events that are addressed to it.
	Private() bool
}

// Scripter is implemented by states that give the scripted agent terms of its
// own, named by [Rules.Terms]. Without it the script weighs the observation's
// menu rows, and its evaluation weighs the globals. Terms are scaled to about
// ±1, are from the deciding seat's side and are made without allocating.
type Scripter interface {
	// MenuTerms appends a row of terms for each menu entry. The scripted agent
	// takes the entry with the highest weighted sum.
	MenuTerms(rows []float32) []float32
	// EvaluationTerms appends the terms whose weighted sum estimates the
	// log-odds that the deciding seat wins.
	EvaluationTerms(row []float32) []float32
}

// Terms names the columns of a [Scripter].
type Terms struct {
	Menu, Evaluation []string
}
