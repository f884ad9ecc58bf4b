// Package raw is a wargame without its features and its menu, for learners that
// find their own: each model's place and card, the terrain, and actions as numbers.
//
// Places and angles are those of package scene, and are the same for both seats.
package raw

import (
	"math"

	"github.com/sandtable/sandtable/env"
	"github.com/sandtable/sandtable/env/kit/scene"
	"github.com/sandtable/sandtable/env/kit/table"
	"github.com/sandtable/sandtable/env/kit/terrain"
)

// An Observer is a state that can be seen and played raw. Its methods are called on the deciding seat's view.
type Observer interface {
	// RawForm returns the same form in every state of the game.
	RawForm() *Form
	// ObserveRaw sets an empty table's size, and appends to it up to [env.Info.MaxModels] models.
	ObserveRaw(*Table)
	// OrderText returns the action text, legal or not, that an order with one of the form's verbs stands for.
	OrderText(Order) string
}

// A Form names the parts of a game's raw observations and actions.
type Form struct {
	// Card names the figures of a model's card, and About has a sentence for each.
	Card, About []string
	// Terrain lists the styles that [Table.Terrain] may have.
	Terrain []string
	Verbs   []Verb
}

// A Verb is a kind of action. About says what it makes of the order's point and facing.
type Verb struct {
	Name, About string
}

// A Table is a position as a player sees it.
type Table struct {
	Size   scene.Point
	Models []Model
	// Cards has a row of figures for each model, one after another.
	Cards []float32
	// Terrain has polygons, circles and squares.
	Terrain []scene.Shape
}

// Reset empties the table, and keeps its memory.
func (t *Table) Reset() { *t = Table{Models: t.Models[:0], Cards: t.Cards[:0], Terrain: t.Terrain[:0]} }

// AddGround appends each piece of the ground, in the style of its kind's name.
func (t *Table) AddGround(ground *terrain.Ground) {
	for _, p := range ground.Pieces {
		t.Terrain = append(t.Terrain, scene.Polygon(p.Name, p.Shape...))
	}
}

// KindNames returns the styles of [Table.AddGround], and some more.
func KindNames(kinds []terrain.Kind, more ...string) (names []string) {
	for _, kind := range kinds {
		names = append(names, kind.Name)
	}
	return append(names, more...)
}

// A Model is a miniature that is still in the game, or something else that an action can name.
type Model struct {
	Seat env.Seat
	// Unit is the same for the models of one unit, and Number is the game's own for the model.
	Unit, Number int
	// Acts is set if the menu is about its unit.
	Acts bool
	// A model that is not OnTable needs no place.
	OnTable bool
	At      scene.Point
	Facing  float64
	// Width is across its base's front, and Depth from front to back.
	Width, Depth float64
}

// An Order is an action as numbers, with the models that those pick.
type Order struct {
	Verb   string
	Model  Model
	At     scene.Point
	Facing table.Angle
	// Enemy and Friend are the models on the table that are nearest to the point, of the
	// other seat and of the model's other units. Where there is none, they are Model.
	Enemy, Friend Model
}

// Order returns an order for the model in a row of the table.
func (t *Table) Order(row int, verb string, at scene.Point, facing table.Angle) Order {
	own := t.Models[row]
	nearest := func(wanted func(Model) bool) Model {
		best, least := own, math.Inf(1)
		for _, m := range t.Models {
			if distance := math.Hypot(m.At[0]-at[0], m.At[1]-at[1]); m.OnTable && wanted(m) && distance < least {
				best, least = m, distance
			}
		}
		return best
	}
	return Order{
		Verb: verb, Model: own, At: at, Facing: facing,
		Enemy:  nearest(func(m Model) bool { return m.Seat != own.Seat }),
		Friend: nearest(func(m Model) bool { return m.Seat == own.Seat && m.Unit != own.Unit }),
	}
}
