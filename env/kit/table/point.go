package table

import (
	"encoding/json"
	"fmt"
	"strings"
)

// A Point is a place on the table, or the offset from one place to another.
// X grows to the east and Y to the north.
type Point struct {
	X, Y Length
}

// ParsePoint reads inches such as 12.5,30.
func ParsePoint(text string) (Point, error) {
	xText, yText, _ := strings.Cut(text, ",")
	x, xErr := ParseLength(xText)
	y, yErr := ParseLength(yText)
	if xErr != nil || yErr != nil {
		return Point{}, fmt.Errorf("%.40q is not a point, such as 12.5,30", text)
	}
	return Point{x, y}, nil
}

// String writes what ParsePoint reads.
func (p Point) String() string { return p.X.String() + "," + p.Y.String() }

// MarshalJSON writes [x, y] in inches.
func (p Point) MarshalJSON() ([]byte, error) { return []byte("[" + p.String() + "]"), nil }

// UnmarshalJSON reads what MarshalJSON writes.
func (p *Point) UnmarshalJSON(text []byte) error {
	var xy [2]Length
	err := json.Unmarshal(text, &xy)
	*p = Point{xy[0], xy[1]}
	return err
}

// Around returns the square that holds all within a distance of the point.
func (p Point) Around(distance Length) Box { return Box{p, p}.Grow(distance) }

// Add returns p moved by an offset.
func (p Point) Add(q Point) Point { return Point{p.X + q.X, p.Y + q.Y} }

// Sub returns the offset from q to p.
func (p Point) Sub(q Point) Point { return Point{p.X - q.X, p.Y - q.Y} }

// Dot returns the dot product of two offsets.
func (p Point) Dot(q Point) int64 { return int64(p.X)*int64(q.X) + int64(p.Y)*int64(q.Y) }

// Cross is positive if the offset q points to the left of the offset p.
func (p Point) Cross(q Point) int64 { return int64(p.X)*int64(q.Y) - int64(p.Y)*int64(q.X) }

// Left returns an offset turned a quarter anticlockwise.
func (p Point) Left() Point { return Point{-p.Y, p.X} }

// Scale returns an offset times n/d, to the nearest hundredth. d is positive.
func (p Point) Scale(n, d int64) Point {
	return Point{divide(int64(p.X)*n, d), divide(int64(p.Y)*n, d)}
}

// Dist2 returns the square of the distance between two points.
func (p Point) Dist2(q Point) int64 {
	x, y := int64(p.X-q.X), int64(p.Y-q.Y)
	return x*x + y*y
}

// Dist returns the distance between two points, rounded up.
func (p Point) Dist(q Point) Length { return Root(p.Dist2(q)) }

// Within reports whether two points are at most a distance apart.
func (p Point) Within(q Point, distance Length) bool { return p.Dist2(q) <= distance.Squared() }

// Towards returns the point a distance from p in the direction of q, or away
// from q if the distance is negative. It rounds towards p, so it never goes too
// far. It returns p if q is p.
func (p Point) Towards(q Point, distance Length) Point {
	const fine = 64 // Keeps the direction true when q is close.
	whole := int64(Root(p.Dist2(q) * fine * fine))
	if whole == 0 {
		return p
	}
	return Point{
		p.X + Length(int64(q.X-p.X)*int64(distance)*fine/whole),
		p.Y + Length(int64(q.Y-p.Y)*int64(distance)*fine/whole),
	}
}

// Snap returns the nearest point of a square grid, which is shorter to write.
func (p Point) Snap(grid Length) Point {
	return Point{divide(int64(p.X), int64(grid)) * grid, divide(int64(p.Y), int64(grid)) * grid}
}

// A Box is an upright rectangle, edges included.
type Box struct {
	Min, Max Point
}

// Contains reports whether a point is in the box.
func (b Box) Contains(p Point) bool {
	return p.X >= b.Min.X && p.X <= b.Max.X && p.Y >= b.Min.Y && p.Y <= b.Max.Y
}

// Meets reports whether two boxes share a point.
func (b Box) Meets(c Box) bool {
	return b.Min.X <= c.Max.X && c.Min.X <= b.Max.X && b.Min.Y <= c.Max.Y && c.Min.Y <= b.Max.Y
}

// Grow returns the box with a margin on every side. A negative margin shrinks it.
func (b Box) Grow(margin Length) Box {
	return Box{Point{b.Min.X - margin, b.Min.Y - margin}, Point{b.Max.X + margin, b.Max.Y + margin}}
}

// With returns the smallest box that holds the box and a point.
func (b Box) With(p Point) Box {
	return Box{Point{min(b.Min.X, p.X), min(b.Min.Y, p.Y)}, Point{max(b.Max.X, p.X), max(b.Max.Y, p.Y)}}
}

// Clamp returns the point of the box that is nearest to p.
func (b Box) Clamp(p Point) Point {
	return Point{min(max(p.X, b.Min.X), b.Max.X), min(max(p.Y, b.Min.Y), b.Max.Y)}
}

// Centre returns the middle of the box.
func (b Box) Centre() Point { return Point{(b.Min.X + b.Max.X) / 2, (b.Min.Y + b.Max.Y) / 2} }
