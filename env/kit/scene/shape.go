package scene

import (
	"math"

	"github.com/sandtable/sandtable/env"
	"github.com/sandtable/sandtable/env/kit/table"
)

// A Point is x and y.
type Point [2]float64

// At converts a point of a free-measure table.
func At(p table.Point) Point { return Point{Span(p.X), Span(p.Y)} }

// Span converts a length of a free-measure table.
func Span(l table.Length) float64 { return float64(l) / float64(table.Inch) }

// Table converts back, to the nearest tenth, which is short to write.
func (p Point) Table() table.Point {
	return table.Point{X: table.FromInches(p[0]), Y: table.FromInches(p[1])}.Snap(table.Inch / 10)
}

// The styles of a shape that is not terrain. That of terrain is its kind, such as "wood".
const (
	// Zone is where a side deploys.
	Zone = "zone"
	// Objective is ground to hold, in the colour of its holder.
	Objective = "objective"
	// Reach is where a unit can go.
	Reach = "reach"
	// Sight is what a unit sees: the page shades the rest.
	Sight = "sight"
	// Range is a distance that matters, such as a weapon's.
	Range = "range"
	// Blast is the area that an attack strikes.
	Blast = "blast"
	// Edge is a stretch of the table's rim.
	Edge = "edge"
	// Path is a move, and Shot a line of fire.
	Path = "path"
	Shot = "shot"
	// Threat is a line from an enemy to a unit that it could attack.
	Threat = "threat"
)

// A Shape is a polygon, a line, a circle or a set of squares.
type Shape struct {
	Style  string  `json:"style"`
	Form   string  `json:"form"`
	Points []Point `json:"points"`
	Radius float64 `json:"radius,omitempty"`
	// Seat gives it a side's colour, unless it is [env.Nobody].
	Seat  env.Seat `json:"seat"`
	Label string   `json:"label,omitempty"`
}

// Of gives the shape a side's colour.
func (s Shape) Of(seat env.Seat) Shape {
	s.Seat = seat
	return s
}

// Named gives the shape a label.
func (s Shape) Named(label string) Shape {
	s.Label = label
	return s
}

func shape(style, form string, points []Point) Shape {
	return Shape{Style: style, Form: form, Points: append([]Point{}, points...), Seat: env.Nobody}
}

// Line returns an open line through points.
func Line(style string, points ...Point) Shape { return shape(style, "line", points) }

// Circle returns a circle.
func Circle(style string, centre Point, radius float64) Shape {
	s := shape(style, "circle", []Point{centre})
	s.Radius = radius
	return s
}

// Squares returns the squares of a grid that have these centres.
func Squares(style string, centres ...Point) Shape { return shape(style, "squares", centres) }

// Disc is [Circle] on a free-measure table.
func Disc(style string, centre table.Point, radius table.Length) Shape {
	return Circle(style, At(centre), Span(radius))
}

// Route is [Line] on a free-measure table.
func Route(style string, points ...table.Point) Shape {
	s := Line(style)
	for _, p := range points {
		s.Points = append(s.Points, At(p))
	}
	return s
}

// Polygon returns a closed shape on a free-measure table.
func Polygon(style string, corners ...table.Point) Shape {
	return shape(style, "polygon", Route(style, corners...).Points)
}

// Box returns an upright rectangle.
func Box(style string, b table.Box) Shape {
	return Polygon(style, b.Min, table.Point{X: b.Max.X, Y: b.Min.Y}, b.Max, table.Point{X: b.Min.X, Y: b.Max.Y})
}

// A Fan is the rays from a point, anticlockwise from one direction to another.
type Fan struct {
	Centre   table.Point
	From, To table.Angle
	Reach    table.Length
}

// Around returns the fan of a whole turn.
func Around(centre table.Point, reach table.Length) Fan { return Fan{centre, 0, 360, reach} }

// While returns the polygon that the rays cover for as long as a test holds. The
// test is taken to fail for good once it has failed along a ray.
func (f Fan) While(style string, test func(table.Point) bool) Shape {
	var corners []table.Point
	if f.To-f.From < 360 {
		corners = append(corners, f.Centre)
	}
	for a := f.From; a <= f.To; a++ {
		near, far := table.Length(0), f.Reach
		if test(f.Centre.Add(a.Step(far))) {
			near = far
		}
		for far-near > table.Inch/25 {
			if middle := (near + far) / 2; test(f.Centre.Add(a.Step(middle))) {
				near = middle
			} else {
				far = middle
			}
		}
		corners = append(corners, f.Centre.Add(a.Step(near)))
	}
	return Polygon(style, corners...)
}

// Seen returns the part of a table that a test says can be seen from a point. The page shades the rest.
func Seen(from table.Point, area table.Box, sees func(table.Point) bool) Shape {
	// The margin takes the shape just past the table's rim.
	return Around(from, area.Max.Dist(area.Min)).While(Sight, func(p table.Point) bool {
		return area.Grow(table.Inch).Contains(p) && sees(p)
	})
}

// Share returns part/whole, as short as a drawing needs it.
func Share(part, whole int) float64 {
	return math.Ceil(100*float64(part)/float64(max(whole, 1))) / 100
}
