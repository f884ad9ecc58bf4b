package printout

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/sandtable/sandtable/env"
	"github.com/sandtable/sandtable/env/kit/phrase"
	"github.com/sandtable/sandtable/env/kit/scene"
)

// A feature is something to put on the table, as the map marks it and the list under the map measures it.
type feature struct {
	// tag is its mark on the map, at a point. One without is drawn plainly enough.
	tag  string
	at   scene.Point
	seat env.Seat

	name, place, size, turn string
}

// ground returns the terrain, with what a set-up has laid.
func (b *battle) ground() []scene.Shape {
	if b.deployed != nil {
		return b.deployed.Ground
	}
	return b.start.Ground
}

// laid returns the shapes of a later scene that an earlier one lacks.
func laid(before, after []scene.Shape) []scene.Shape {
	return slices.DeleteFunc(slices.Clone(after), func(shape scene.Shape) bool {
		return slices.ContainsFunc(before, func(old scene.Shape) bool { return slices.Equal(old.Points, shape.Points) })
	})
}

// marks returns the zones and objectives, with those of a set-up.
func (b *battle) marks() []scene.Shape {
	if b.deployed != nil {
		return slices.Concat(b.start.Marks, laid(b.start.Marks, b.deployed.Marks))
	}
	return b.start.Marks
}

// features returns the terrain, the objectives and the zones.
func (b *battle) features() (all []feature) {
	var blocks []string
	for _, item := range b.layout.Items {
		if b.start.Grid && item.At != nil && item.Size != nil {
			blocks = append(blocks, b.squares(item))
		} else {
			all = append(all, b.itemFeature(item))
		}
	}
	measured := slices.Concat(b.start.Ground, slices.DeleteFunc(slices.Clone(b.start.Marks), isZone))
	if b.kinds == nil {
		measured = nil // The game has no layout, so its scene is all that there is to measure.
	}
	for _, shape := range laid(measured, slices.Concat(b.ground(), b.marks())) {
		all = append(all, b.shapeFeature(shape))
	}
	number := 0
	for i := range all {
		if all[i].tag != "" {
			number++
			all[i].tag = strconv.Itoa(number)
		}
	}
	if len(blocks) > 0 {
		all = append(all, feature{name: "Obstacles", place: strings.Join(blocks, ", ")})
	}
	return all
}

func isZone(shape scene.Shape) bool { return shape.Style == scene.Zone }

// numbered is a feature's tag until it has its number.
const numbered = "#"

// length writes a length to a hundredth, with no zeros after that.
func (b *battle) length(length float64) string {
	return strconv.FormatFloat(math.Round(length*100)/100, 'f', -1, 64) + b.start.Unit
}

// squares names the block of squares that an item covers.
func (b *battle) squares(item scene.Item) string {
	x, y := (item.Size[0]-1)/2, (item.Size[1]-1)/2
	first := b.start.Place(scene.Point{item.At[0] - x, item.At[1] - y})
	if x == 0 && y == 0 {
		return first
	}
	return first + " to " + b.start.Place(scene.Point{item.At[0] + x, item.At[1] + y})
}

func (b *battle) itemFeature(item scene.Item) feature {
	f := feature{tag: numbered, seat: env.Nobody, name: phrase.Title(item.Kind)}
	if item.At == nil {
		f.at, f.place = middle(item.Corners), b.corners(item.Corners)
		return f
	}
	f.at, f.place, f.turn = *item.At, b.start.Place(*item.At), turn(item.Angle)
	if item.Points > 0 {
		f.name += ", worth " + strconv.Itoa(item.Points)
	}
	if item.Round {
		f.name += ", rounded"
	}
	if item.Size != nil {
		f.size = b.length(item.Size[0]) + " × " + b.length(item.Size[1])
	}
	for _, kind := range b.kinds {
		if kind.Name == item.Kind && kind.Radius > 0 && !b.start.Grid {
			f.size = b.length(kind.Radius) + " radius"
		}
	}
	return f
}

// turn words an angle by which a rectangle is turned, the shorter way round.
func turn(degrees int) string {
	switch degrees = (degrees%180 + 180) % 180; {
	case degrees == 0:
		return ""
	case degrees <= 90:
		return fmt.Sprintf("%d° anticlockwise", degrees)
	}
	return fmt.Sprintf("%d° clockwise", 180-degrees)
}

func (b *battle) shapeFeature(shape scene.Shape) feature {
	name, _, _ := strings.Cut(cmp.Or(shape.Label, shape.Style), ":")
	f := feature{tag: numbered, at: middle(shape.Points), seat: env.Nobody, name: phrase.Title(name)}
	f.place = b.corners(shape.Points)
	switch {
	case shape.Seat != env.Nobody && (isZone(shape) || shape.Style == scene.Edge):
		f.tag, f.name = "", b.start.Sides[shape.Seat].Name+"'s "+name
		f.place = cmp.Or(b.alongEdge(shape.Points), f.place)
	case shape.Radius > 0 && !b.start.Grid:
		f.size = b.length(shape.Radius) + " radius"
	}
	return f
}

func middle(points []scene.Point) (mean scene.Point) {
	for _, p := range points {
		mean[0] += p[0] / float64(len(points))
		mean[1] += p[1] / float64(len(points))
	}
	return mean
}

// mostCorners is how many a shape may have and still be worth laying out corner by corner.
const mostCorners = 8

// corners says where a shape's corners are, or else where it is and how large.
func (b *battle) corners(points []scene.Point) string {
	if len(points) > mostCorners {
		span := func(axis int) string {
			order := func(p, q scene.Point) int { return cmp.Compare(p[axis], q[axis]) }
			return b.length(slices.MaxFunc(points, order)[axis] - slices.MinFunc(points, order)[axis])
		}
		return fmt.Sprintf("%s, as drawn: %s × %s", b.start.Place(middle(points)), span(0), span(1))
	}
	var places []string
	for _, p := range points {
		places = append(places, b.start.Place(p))
	}
	if len(places) == 1 {
		return places[0]
	}
	return "Corners: " + strings.Join(places, "; ")
}

// alongEdge words a shape that is a strip along the whole of one edge, and no other.
func (b *battle) alongEdge(points []scene.Point) string {
	for axis, edges := range [2][2]string{{"west", "east"}, {"south", "north"}} {
		for side, edge := range edges {
			depths, ends := map[float64]bool{}, map[float64]bool{}
			depth := 0.0
			for _, p := range points {
				from := math.Abs(p[axis] - float64(side)*b.start.Size[axis])
				depths[from], ends[p[1-axis]], depth = true, true, max(depth, from)
			}
			spans := ends[0] && ends[b.start.Size[1-axis]]
			if spans && depth == 0 {
				return "The " + edge + " edge"
			}
			if spans && len(points) == 4 && len(ends) == 2 && len(depths) == 2 && depths[0] && depth < b.start.Size[axis] {
				return "Within " + b.length(depth) + " of the " + edge + " edge"
			}
		}
	}
	return ""
}

// deployment says where a set-up has put each unit, by its leader or else its first piece.
func (b *battle) deployment() (all []feature) {
	if b.deployed == nil || len(b.deployed.Pieces) == 0 {
		return nil
	}
	pieces := map[string][]scene.Piece{}
	for _, p := range b.deployed.Pieces {
		pieces[p.Card] = append(pieces[p.Card], p)
	}
	for _, card := range b.deployed.Cards {
		f := feature{seat: card.Seat, name: b.start.Sides[card.Seat].Name + ": " + card.Title, place: card.Status}
		if own := pieces[card.ID]; len(own) > 0 {
			first := own[max(slices.IndexFunc(own, func(p scene.Piece) bool { return p.Leader }), 0)]
			f.tag, f.at = "U"+strconv.Itoa(len(all)+1), first.At
			f.place = b.start.Place(first.At) + b.start.Facing(&first)
			if len(own) > 1 {
				f.place += fmt.Sprintf(", with %d more as drawn", len(own)-1)
			}
		}
		all = append(all, f)
	}
	return all
}
