package scene

import (
	"fmt"
	"math"
	"slices"

	"github.com/sandtable/sandtable/env/kit/table"
)

// A Gesture is what a player has done towards an action: picked a card, perhaps
// a tool, and put marks on the table.
type Gesture struct {
	Card string `json:"card"`
	// Tool is empty until the player picks one, and the game then takes the likeliest.
	Tool  string `json:"tool"`
	Marks []Mark `json:"marks"`
	// Deciding is false while the viewer only looks.
	Deciding bool `json:"-"`
}

// A Mark is a place that the player has pointed at, or dragged something to.
type Mark struct {
	// Handle is [Sketch.Next] for a click, [Main] for a dragged unit, [Turn] for the
	// turning handle, or the ID of a dragged ghost.
	Handle string `json:"handle"`
	At     Point  `json:"at"`
	// On is the piece under the pointer, if any.
	On string `json:"on"`
}

// The handles that the page knows.
const (
	Main = "main"
	Turn = "turn"
)

// The limits of a gesture, within which no game's lengths overflow.
const (
	mostMarks = 2000
	farthest  = 400
)

// Check holds a gesture to those limits. A [Drawer] is given only those that pass.
func (g Gesture) Check() error {
	if len(g.Marks) > mostMarks {
		return fmt.Errorf("a gesture may have at most %d marks", mostMarks)
	}
	for _, m := range g.Marks {
		if max(math.Abs(m.At[0]), math.Abs(m.At[1])) > farthest {
			return fmt.Errorf("the mark at %v is far off the table", m.At)
		}
	}
	return nil
}

// Mark returns the mark of a handle, if there is one.
func (g Gesture) Mark(handle string) (Mark, bool) {
	if i := slices.IndexFunc(g.Marks, func(m Mark) bool { return m.Handle == handle }); i >= 0 {
		return g.Marks[i], true
	}
	return Mark{}, false
}

// Facing returns the direction from a point to the turning handle, or else the one given.
func (g Gesture) Facing(from table.Point, otherwise table.Angle) table.Angle {
	if m, ok := g.Mark(Turn); ok {
		return table.Bearing(from, m.At.Table())
	}
	return otherwise
}

// An Input is how the pointer works while a tool is in hand.
type Input string

const (
	// Drag takes a unit to a place, by dragging it or clicking there.
	Drag Input = "drag"
	// Aim marks any point, even one under another piece.
	Aim Input = "aim"
	// Pick chooses among [Sketch.Targets].
	Pick Input = "pick"
)

// A Tool is one kind of action that the selected card can take by pointing.
type Tool struct {
	ID    string `json:"id"`
	Label string `json:"label"`
	Input Input  `json:"input"`
	// Hint says how to use it, and Rule where to read of it.
	Hint string `json:"hint"`
	Rule string `json:"rule,omitempty"`
}

// A Sketch is an action in the making.
type Sketch struct {
	Tools   []Tool   `json:"tools,omitempty"`
	Buttons []Button `json:"buttons,omitempty"`
	// Tool is the one in hand.
	Tool string `json:"tool,omitempty"`
	// Next is the handle that a click sets. Its default is [Main].
	Next string `json:"next,omitempty"`
	// Targets are the pieces that a click marks, and does not select.
	Targets []string `json:"targets,omitempty"`
	Shapes  []Shape  `json:"shapes,omitempty"`
	// Ghosts are pieces where they would end. If Loose, each can be dragged by itself.
	Ghosts []Piece `json:"ghosts,omitempty"`
	Loose  bool    `json:"loose,omitempty"`
	// Pivot, if set, has a handle that turns it.
	Pivot *Pivot `json:"pivot,omitempty"`
	// Simple marks a move that needs no adjusting. A mouse plays it with one click, if it can be undone.
	Simple bool `json:"simple,omitempty"`
	// Action is the text that the gesture makes so far, legal or not.
	Action string `json:"action,omitempty"`
}

// A Pivot is something that can be turned.
type Pivot struct {
	At     Point   `json:"at"`
	Facing float64 `json:"facing"`
	// Arm is how far out the handle is.
	Arm float64 `json:"arm"`
}

// Offer adds a tool.
func (s *Sketch) Offer(id, label string, input Input, rule, hint string) {
	s.Tools = append(s.Tools, Tool{ID: id, Label: label, Input: input, Hint: hint, Rule: rule})
}

// Take puts in hand the first of some tools that is on offer, or else the first offered.
func (s *Sketch) Take(wanted ...string) string {
	for _, id := range wanted {
		if slices.ContainsFunc(s.Tools, func(t Tool) bool { return t.ID == id }) {
			s.Tool = id
			return id
		}
	}
	if len(s.Tools) > 0 {
		s.Tool = s.Tools[0].ID
	}
	return s.Tool
}

// Button adds a button, whose action is formatted as by fmt.Sprintf.
func (s *Sketch) Button(label, format string, args ...any) {
	s.Buttons = append(s.Buttons, Button{Label: label, Action: fmt.Sprintf(format, args...)})
}

// Draw adds shapes.
func (s *Sketch) Draw(shapes ...Shape) { s.Shapes = append(s.Shapes, shapes...) }

// DrawUnder adds shapes beneath those so far.
func (s *Sketch) DrawUnder(shapes ...Shape) { s.Shapes = slices.Insert(s.Shapes, 0, shapes...) }

// A Trace is an action told in plain words, and drawn on the table.
type Trace struct {
	Words string `json:"words"`
	// Card is the one that acts, if any.
	Card   string  `json:"card,omitempty"`
	Shapes []Shape `json:"shapes,omitempty"`
	Ghosts []Piece `json:"ghosts,omitempty"`
	// Notes gives the modifiers of its rolls, where the odds do not.
	Notes []string `json:"notes,omitempty"`
	// Picks marks an action that only picks its card, as any other action of that card does too.
	Picks bool `json:"picks,omitempty"`
}

// Draw adds shapes.
func (t *Trace) Draw(shapes ...Shape) { t.Shapes = append(t.Shapes, shapes...) }

// Note adds a note, formatted as by fmt.Sprintf, if a condition holds.
func (t *Trace) Note(holds bool, format string, args ...any) {
	if holds {
		t.Notes = append(t.Notes, fmt.Sprintf(format, args...))
	}
}
