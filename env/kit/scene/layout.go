package scene

import (
	"fmt"
	"slices"

	"github.com/sandtable/sandtable/env/kit/table"
	"github.com/sandtable/sandtable/env/kit/terrain"
)

// An Editor is a drawn scenario whose table can be laid out in the page.
type Editor interface {
	// Kinds lists what can be put on a table, in any scenario of the game.
	Kinds() []Kind
	// Layout returns this scenario's table.
	Layout() Layout
	// Keys returns the keys of a scenario file that give another table, which has passed [Layout.Check]. Whether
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

// Check returns an error unless every item is of a known kind, and has its place.
func (l Layout) Check(kinds []Kind) error {
	for _, item := range l.Items {
		i := slices.IndexFunc(kinds, func(k Kind) bool { return k.Name == item.Kind })
		if i < 0 || item.At == nil && (kinds[i].Radius > 0 || item.Corners == nil) {
			return fmt.Errorf("a %.40q cannot be laid out like that", item.Kind)
		}
	}
	return nil
}

// LayoutOf returns terrain that has nothing left to scatter, with each twin an
// item of its own. The items' JSON reads back as a [terrain.Layout].
func LayoutOf(entries terrain.Layout, size table.Point) Layout {
	layout := Layout{Size: At(size)}
	for _, e := range entries {
		layout.add(&e, func(p terrain.Pair) Point { return At(p.Point()) })
		if e.Mirrored {
			layout.add(&e, func(p terrain.Pair) Point { return At(size.Sub(p.Point())) })
		}
	}
	return layout
}

func (l *Layout) add(e *terrain.Entry, place func(terrain.Pair) Point) {
	item := Item{Kind: e.Kind, Angle: e.Angle, Round: e.Round}
	if e.At != nil {
		item.At, item.Size = new(place(*e.At)), new(At(e.Size.Point()))
	}
	for _, corner := range e.Corners {
		item.Corners = append(item.Corners, place(corner))
	}
	l.Items = append(l.Items, item)
}

// Terrain draws each piece of the ground in the style of its kind, with a label that says what it does.
func Terrain(ground *terrain.Ground, kinds []Kind) (shapes []Shape) {
	for _, p := range ground.Pieces {
		kind := kinds[slices.IndexFunc(kinds, func(k Kind) bool { return k.Name == p.Name })]
		shapes = append(shapes, Polygon(kind.Style, p.Shape...).Named(kind.Name+": "+kind.About))
	}
	return shapes
}
