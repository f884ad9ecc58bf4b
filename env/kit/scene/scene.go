// Package scene is the vocabulary in which a game describes itself to the page:
// shapes, pieces and cards, and the inputs that produce action text. The page
// draws what it is given and holds no rules.
//
// A state that is a [Drawer] gets the drawn table, and a scenario that is an [Editor] the layout editor.
//
// Lengths are in the table's own unit. X grows to the east and Y to the north,
// and angles are degrees anticlockwise from east.
package scene

import (
	"fmt"

	"github.com/sandtable/sandtable/env"
)

// A Drawer is a state that can be shown. Its methods are called on a seat's view,
// and change nothing that bears on play.
type Drawer interface {
	// Scene draws all that the state holds, as seen from a seat's edge or, for [env.Nobody], from the south.
	Scene(viewer env.Seat) Scene
	// Sketch answers what the player has done with the pointer so far.
	Sketch(gesture Gesture) Sketch
	// Trace tells and draws a legal action, before it is played.
	Trace(action string) Trace
}

// OpenRoller is implemented by a state with secrets whose dice are not all secret. Without it the page shows none.
type OpenRoller interface {
	// InTheOpen reports whether both seats may see the dice of a label.
	InTheOpen(label string) bool
}

// A Scene is a position as it is drawn.
type Scene struct {
	Size Point `json:"size"`
	// Unit follows a measured length. On a Grid, lengths count squares.
	Unit string `json:"unit"`
	Grid bool   `json:"grid,omitempty"`
	// Flipped turns the table half round, to put the viewer's edge at the bottom.
	Flipped bool `json:"flipped,omitempty"`
	// Ground is the terrain, and Marks what is drawn over it, such as objectives.
	Ground []Shape `json:"ground,omitempty"`
	Marks  []Shape `json:"marks,omitempty"`
	Pieces []Piece `json:"pieces,omitempty"`
	Cards  []Card  `json:"cards,omitempty"`
	Sides  [2]Side `json:"sides"`
	// Turn is the game turn, and 0 during the set-up. Clock says the same in words.
	Turn  int    `json:"turn"`
	Clock string `json:"clock"`
	// Standing, if set, is the briefing and the score.
	Standing *Standing `json:"standing,omitempty"`
	// Routines lists the kinds of decision that may have standing answers.
	Routines []Routine `json:"routines,omitempty"`
	// Decision is left out of what anyone but the deciding seat is shown.
	Decision *Decision `json:"decision,omitempty"`
}

// A Decision is what the deciding seat is asked.
type Decision struct {
	Prompt string `json:"prompt"`
	Rule   string `json:"rule,omitempty"`
	// Urgent marks a decision that interrupts the other side's turn.
	Urgent bool `json:"urgent,omitempty"`
	// Focus is the card that the page selects, if any. One that is not among the
	// cards stands for the table, and is selected whenever nothing else is.
	Focus string `json:"focus,omitempty"`
	// Ready lists the cards that can act.
	Ready []string `json:"ready,omitempty"`
	// Buttons are the choices that concern no one card.
	Buttons []Button `json:"buttons,omitempty"`
	// Proposal is the likeliest answer, which the page shows ready to confirm.
	Proposal string `json:"proposal,omitempty"`
	// Again has the page offer the focused card's last gesture once more, as for a second shot at one target.
	Again bool `json:"again,omitempty"`
	// Routine is the ID of its [Routine], if any. Answers has the action of each standing answer that does not ask.
	Routine string            `json:"routine,omitempty"`
	Answers map[string]string `json:"answers,omitempty"`
}

// Button adds a button.
func (d *Decision) Button(label, action string) {
	d.Buttons = append(d.Buttons, Button{Label: label, Action: action})
}

// A Button plays an action that needs no pointing.
type Button struct {
	Label  string `json:"label"`
	Action string `json:"action"`
	// Repeats marks one that is pressed many times in a row. Spent marks one that cannot be, and only keeps its place.
	Repeats bool `json:"repeats,omitempty"`
	Spent   bool `json:"spent,omitempty"`
}

// A Side is how a seat stands.
type Side struct {
	Name    string   `json:"name"`
	Army    string   `json:"army"`
	Figures []Figure `json:"figures,omitempty"`
	// Role, such as "Attacker", is set where the sides play different parts.
	Role string `json:"role,omitempty"`
}

// A Figure is a named value on a card.
type Figure struct {
	Name  string `json:"name"`
	Value string `json:"value"`
}

// Figures pairs up names and values.
func Figures(pairs ...any) []Figure {
	var figures []Figure
	for i := 0; i+1 < len(pairs); i += 2 {
		figures = append(figures, Figure{fmt.Sprint(pairs[i]), fmt.Sprint(pairs[i+1])})
	}
	return figures
}

// A Card is a unit, or anything else that a player can select.
type Card struct {
	ID    string   `json:"id"`
	Seat  env.Seat `json:"seat"`
	Title string   `json:"title"`
	// Name is its title without its number in the game, if it has one.
	Name string `json:"name,omitempty"`
	// Kind says what it is where its name need not, such as "vehicle".
	Kind string `json:"kind,omitempty"`
	// Model is the picture on the card: see [Piece.Model].
	Model string `json:"model"`
	// Status says in a few words how it stands, such as "7 of 9 models".
	Status string `json:"status,omitempty"`
	// Tag is its name on the table, and At where it stands, if it does.
	Tag string `json:"tag,omitempty"`
	At  *Point `json:"at,omitempty"`
	// Aside is where the tag goes of one that waits off the table.
	Aside *Point `json:"aside,omitempty"`
	// Damage is what a unit has taken that keeps its full strength until it is lost.
	Damage int `json:"damage,omitempty"`
	// Strength is the share of it that is left, and 0 once it is out of the game.
	Strength float64   `json:"strength"`
	States   []State   `json:"states,omitempty"`
	Profiles []Profile `json:"profiles,omitempty"`
	// Points is its cost, and Entry its place from 1 on its army's list, if it has one.
	Points int `json:"points,omitempty"`
	Entry  int `json:"entry,omitempty"`
	// Limit is the most of it that may be bought from a price list, or 0 for any number.
	Limit int `json:"limit,omitempty"`
	// Defaults holds the keys that its entry may leave out, with the values that it has.
	Defaults []Figure `json:"defaults,omitempty"`
}

// Note gives the card a state, if a condition holds.
func (c *Card) Note(holds bool, state State) {
	if holds {
		c.States = append(c.States, state)
	}
}

// A State is a condition that a unit is in, such as suppressed.
type State struct {
	Name string `json:"name"`
	Rule string `json:"rule,omitempty"`
	// Bad marks a state that hampers the unit.
	Bad bool `json:"bad,omitempty"`
}

// A Profile is one row of figures on a card, with its weapons and traits.
type Profile struct {
	Name    string   `json:"name,omitempty"`
	Figures []Figure `json:"figures,omitempty"`
	Notes   []string `json:"notes,omitempty"`
}

// Note adds a note, formatted as by fmt.Sprintf, if a condition holds.
func (p *Profile) Note(holds bool, format string, args ...any) {
	if holds {
		p.Notes = append(p.Notes, fmt.Sprintf(format, args...))
	}
}

// A Piece is a base on the table.
type Piece struct {
	// ID stays the same while the piece lives, so that the page can show it moving.
	ID   string   `json:"id"`
	Card string   `json:"card"`
	Seat env.Seat `json:"seat"`
	// Model is what stands on it: rifleman, gunner, rocket, officer, squad, horse,
	// zombie, cannon, car, carrier, tank, artillery, engine, helicopter, jet, bunker or marker.
	Model  string  `json:"model"`
	At     Point   `json:"at"`
	Facing float64 `json:"facing"`
	// Width is across the front. A piece without Depth is round, and one with it a block of ranks.
	Width  float64 `json:"width"`
	Depth  float64 `json:"depth,omitempty"`
	Leader bool    `json:"leader,omitempty"`
	// Name tells it from the others of its unit, such as "gunner".
	Name string `json:"name,omitempty"`
}
