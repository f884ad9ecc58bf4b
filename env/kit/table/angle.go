package table

import (
	"fmt"
	"math"
	"strconv"
)

// An Angle is a direction or a turn in whole degrees, anticlockwise from east.
type Angle int16

// The four directions along the table's edges.
const (
	East  Angle = 0
	North Angle = 90
	West  Angle = 180
	South Angle = 270
)

// unit is the length of the offsets in headings.
const unit = 1 << 16

// headings holds an offset for each angle. No component is near enough to a
// half for a processor's last bit to change how it rounds; a test holds that.
var headings = func() (offsets [360]Point) {
	for degrees := range offsets {
		sin, cos := math.Sincos(float64(degrees) * math.Pi / 180)
		offsets[degrees] = Point{Length(math.Round(cos * unit)), Length(math.Round(sin * unit))}
	}
	return offsets
}()

// ParseAngle reads whole degrees from -360 to 360, and keeps their sign.
func ParseAngle(text string) (Angle, error) {
	degrees, err := strconv.Atoi(text)
	if err != nil || degrees < -360 || degrees > 360 {
		return 0, fmt.Errorf("%.40q is not a whole number of degrees from -360 to 360", text)
	}
	return Angle(degrees), nil
}

// Normal returns the same direction from 0 to 359.
func (a Angle) Normal() Angle { return (a%360 + 360) % 360 }

// To returns the shortest turn from a to b, from -179 to 180. Left is positive.
func (a Angle) To(b Angle) Angle { return 180 - (180 - (b - a)).Normal() }

// Heading returns a long offset in the direction, for dot and cross products.
func (a Angle) Heading() Point {
	if a < 0 || a >= 360 {
		a = a.Normal()
	}
	return headings[a]
}

// Step returns the offset of a distance in the direction, to the nearest hundredth.
func (a Angle) Step(distance Length) Point { return a.Rotate(Point{X: distance}) }

// Rotate turns an offset by the angle: X is then ahead and Y to the left.
func (a Angle) Rotate(p Point) Point {
	h := a.Heading()
	return Point{divide(p.Dot(Point{h.X, -h.Y}), unit), divide(p.Dot(Point{h.Y, h.X}), unit)}
}

// Bearing returns the whole angle nearest to the direction from one point to
// another, or East if they are the same.
func Bearing(from, to Point) Angle {
	offset := to.Sub(from)
	if offset == (Point{}) {
		return East
	}
	var low Angle
	for offset.X <= 0 || offset.Y < 0 {
		offset, low = Point{offset.Y, -offset.X}, low+90
	}
	// The search takes a fixed number of steps, each without a branch. It never passes 90 degrees.
	below := 0
	for step := 64; step > 0; step /= 2 {
		below += step &^ int(headings[below+step].Cross(offset)>>63)
	}
	if headings[below].Cross(offset) > offset.Cross(headings[below+1]) {
		below++
	}
	return (low + Angle(below)).Normal()
}

// An Arc is one of the four quarters around something that has a facing.
type Arc uint8

// The arcs, anticlockwise.
const (
	Front Arc = iota
	Left
	Rear
	Right
)

func (a Arc) String() string { return [...]string{"front", "left", "rear", "right"}[a] }

// Arc returns the quarter, centred on a point with this facing, in which an
// offset lies. A boundary belongs to the arc that is nearer the front.
func (a Angle) Arc(offset Point) Arc {
	h := a.Heading()
	ahead, left := h.Dot(offset), h.Cross(offset)
	switch aside := max(left, -left); {
	case ahead >= aside:
		return Front
	case -ahead > aside:
		return Rear
	case left > 0:
		return Left
	default:
		return Right
	}
}
