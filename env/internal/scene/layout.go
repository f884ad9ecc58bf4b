package scene

import (
	"encoding/json"
	"fmt"
	"slices"
)

// A Plannable is a drawn scenario whose table can be laid out in the page. The
// server finds it by a method:
//
//	func (s *scenario) Planner() any { return scene.Plan(s) }
type Plannable interface {
	// Kinds lists what can be put on a table, in any scenario of the game.
	Kinds() []Kind
	// Layout returns this scenario's table.
	Layout() Layout
	// Keys returns the keys of a scenario file that give another table. Whether
	// the rules allow it is for the file's reader to say.
	Keys(layout Layout) map[string]any
}

// A Kind is something that can be laid out.
type Kind struct {
	Name string `json:"name"`
	// Style is how it is drawn, and About what it does.
	Style string `json:"style"`
	About string `json:"about"`
	// Size is that of a new piece of terrain, and Round whether its corners are cut.
	Size  Point `json:"size,omitzero"`
	Round bool  `json:"round,omitempty"`
	// Radius is set, in place of Size, for what is only a point, such as an objective.
	Radius float64 `json:"radius,omitempty"`
	// Points is what a new one is worth, if it is worth any.
	Points int `json:"points,omitempty"`
}

// A Layout is a table and what is on it.
type Layout struct {
	Size  Point  `json:"size"`
	Items []Item `json:"items"`
}

// An Item is a point, a rectangle round a point, or a convex shape given by its
// corners. On a grid it is a square, or an upright block of them.
type Item struct {
	Kind    string  `json:"kind"`
	At      *Point  `json:"at,omitempty"`
	Size    *Point  `json:"size,omitempty"`
	Angle   int     `json:"angle,omitempty"`
	Round   bool    `json:"round,omitempty"`
	Corners []Point `json:"corners,omitempty"`
	Points  int     `json:"points,omitempty"`
}

// Split returns the items of a kind, and the rest.
func (l Layout) Split(kind string) (those, others []Item) {
	for _, item := range l.Items {
		if item.Kind == kind {
			those = append(those, item)
		} else {
			others = append(others, item)
		}
	}
	return those, others
}

// A Planner gives a [Plannable] to the server, as a [Presenter] gives a [Game].
type Planner struct{ scenario Plannable }

// Plan returns the planner of a scenario.
func Plan(scenario Plannable) Planner { return Planner{scenario} }

// Describe returns [Plannable.Kinds], [Plannable.Layout], and the keys of the file that the layout stands for.
func (p Planner) Describe() (kinds, layout any, keys map[string]any) {
	table := p.scenario.Layout()
	table.Items = append([]Item{}, table.Items...)
	return p.scenario.Kinds(), table, p.scenario.Keys(table)
}

// Keys returns [Plannable.Keys] for a layout in JSON, in which every point and block has its place.
func (p Planner) Keys(text []byte) (map[string]any, error) {
	var layout Layout
	if err := json.Unmarshal(text, &layout); err != nil {
		return nil, err
	}
	kinds := p.scenario.Kinds()
	for _, item := range layout.Items {
		i := slices.IndexFunc(kinds, func(k Kind) bool { return k.Name == item.Kind })
		if i < 0 || item.At == nil && (kinds[i].Radius > 0 || item.Corners == nil) {
			return nil, fmt.Errorf("a %.40q cannot be laid out like that", item.Kind)
		}
	}
	return p.scenario.Keys(layout), nil
}
