package raw

import (
	"image"
	"math"
	"slices"

	"golang.org/x/image/vector"

	"github.com/sandtable/sandtable/env"
	"github.com/sandtable/sandtable/env/kit/feature"
	"github.com/sandtable/sandtable/env/kit/scene"
)

// FormOf returns a game's form, or nil if its states are no [Observer]s.
func FormOf(game env.Game) *Form {
	if observer, ok := game.Scenario.Draw(env.Seed{}.Rand()).Start().(Observer); ok {
		return observer.RawForm()
	}
	return nil
}

// FirstEntry is the verb that every game has, so that an order can answer any decision.
var FirstEntry = Verb{"menu", "Takes the menu's first entry, for the decisions that no other verb answers."}

// AllVerbs returns [FirstEntry] and then the game's own.
func (f *Form) AllVerbs() []Verb { return append([]Verb{FirstEntry}, f.Verbs...) }

// A placeRow opens a model's row.
type placeRow struct {
	side    float32 `about:"1 for an own model, and -1 for an enemy's."`
	unit    float32 `about:"A number that the models of one unit share."`
	acts    float32 `about:"1 if the menu is about its unit."`
	onTable float32 `about:"1 if it is on the table. If not, its place and facing are 0."`
	x       float32 `about:"Its place, from -1 at the west edge to 1 at the east."`
	y       float32 `about:"Its place, from -1 at the south edge to 1 at the north."`
	facing  float32 `about:"Its facing, in half turns anticlockwise from east: from -1 to 1."`
	width   float32 `about:"The width of its base, in the table's own unit."`
	depth   float32 `about:"The depth of its base, in the table's own unit."`
}

// Columns returns the names of the figures in a model's row, and a sentence for each.
func (f *Form) Columns() (names, about []string) {
	return slices.Concat(feature.Names[placeRow](), f.Card), slices.Concat(feature.About[placeRow](), f.About)
}

// AppendRows appends the row of each model, as a seat sees it.
func (t *Table) AppendRows(rows []float32, viewer env.Seat) []float32 {
	for i, m := range t.Models {
		row := placeRow{
			side: feature.Side(m.Seat, viewer), unit: float32(m.Unit), acts: feature.Flag(m.Acts),
			width: float32(m.Width), depth: float32(m.Depth),
		}
		if m.OnTable {
			row.onTable, row.facing = 1, float32(math.Remainder(m.Facing/180, 2))
			row.x, row.y = float32(2*m.At[0]/t.Size[0]-1), float32(2*m.At[1]/t.Size[1]-1)
		}
		width := len(t.Cards) / len(t.Models)
		rows = append(feature.Append(rows, &row), t.Cards[i*width:][:width]...)
	}
	return rows
}

// Raster returns a plane for each of a form's kinds of terrain, in rows from the
// south edge. A cell is the share of it that the kind covers, from 0 to 255.
func (t *Table) Raster(form *Form, rows, columns int) []byte {
	cells, pen := make([]byte, len(form.Terrain)*rows*columns), new(vector.Rasterizer)
	scaled := func(p scene.Point) (x, y float32) {
		return float32(p[0] / t.Size[0] * float64(columns)), float32(p[1] / t.Size[1] * float64(rows))
	}
	for _, shape := range t.Terrain {
		pen.Reset(columns, rows)
		for _, outline := range outlines(shape) {
			pen.MoveTo(scaled(outline[0]))
			for _, corner := range outline[1:] {
				pen.LineTo(scaled(corner))
			}
			pen.ClosePath()
		}
		first := slices.Index(form.Terrain, shape.Style) * rows * columns
		plane := &image.Alpha{Pix: cells[first:][:rows*columns], Stride: columns, Rect: pen.Bounds()}
		pen.Draw(plane, plane.Rect, image.Opaque, image.Point{})
	}
	return cells
}

// outlines returns a shape as polygons that do not overlap.
func outlines(shape scene.Shape) (polygons [][]scene.Point) {
	const circleCorners = 32
	around := func(centre scene.Point, radius float64, corners int) (polygon []scene.Point) {
		for i := range corners {
			sin, cos := math.Sincos(2 * math.Pi * (float64(i) + 0.5) / float64(corners))
			polygon = append(polygon, scene.Point{centre[0] + radius*cos, centre[1] + radius*sin})
		}
		return polygon
	}
	switch shape.Form {
	case "circle":
		return append(polygons, around(shape.Points[0], shape.Radius, circleCorners))
	case "squares":
		for _, centre := range shape.Points {
			polygons = append(polygons, around(centre, math.Sqrt2/2, 4))
		}
		return polygons
	}
	return append(polygons, shape.Points)
}
