package table

import (
	"math"
	"math/rand/v2"
	"testing"
)

func TestLengthsReadAndWriteAlike(t *testing.T) {
	for text, want := range map[string]Length{"12": 1200, "4.25": 425, "-0.5": -50, "0.07": 7} {
		got, err := ParseLength(text + `"`)
		if err != nil || got != want || got.String() != text {
			t.Errorf("%s reads as %d, %v and writes as %v", text, got, err, got)
		}
	}
	for _, text := range []string{"", "NaN", "Inf", "301", "1e9", "four"} {
		if _, err := ParseLength(text); err == nil {
			t.Errorf("%q is accepted", text)
		}
	}
}

func TestHeadingsRoundAlikeOnEveryProcessor(t *testing.T) {
	for degrees := range 360 {
		exact := math.Abs(math.Sin(float64(degrees)*math.Pi/180) * unit)
		if math.Abs(exact-math.Floor(exact)-0.5) < 1e-6 {
			t.Errorf("the sine of %d is too near a half", degrees)
		}
	}
}

func TestBearingUndoesStep(t *testing.T) {
	for a := range Angle(360) {
		if got := Bearing(Point{}, a.Step(20*Inch)); got != a {
			t.Errorf("a step at %d has the bearing %d", a, got)
		}
	}
	if got := Angle(350).To(10); got != 20 {
		t.Errorf("the turn from 350 to 10 is %d", got)
	}
}

func TestArcs(t *testing.T) {
	for offset, want := range map[Point]Arc{{0, 9}: Front, {9, 9}: Front, {10, 9}: Right, {-9, -9}: Left, {8, -9}: Rear} {
		if got := North.Arc(offset); got != want {
			t.Errorf("%v is to the %v, not the %v", offset, got, want)
		}
	}
}

func somePoint(rng *rand.Rand) Point { return Point{Length(rng.IntN(2000)), Length(rng.IntN(2000))} }

func someRectangle(rng *rand.Rand) Polygon {
	corners := Rectangle(somePoint(rng), Length(50+rng.IntN(800)), Length(50+rng.IntN(800)), Angle(rng.IntN(360)))
	return corners[:]
}

func TestTowardsNeverGoesTooFar(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 2))
	for range 2000 {
		p, q, distance := somePoint(rng), somePoint(rng), Length(rng.IntN(500))
		if got := p.Dist(p.Towards(q, distance)); got > distance || got < distance-4 {
			t.Fatalf("%v towards %v by %v goes %v", p, q, distance, got)
		}
	}
}

// gap samples a segment for its least distance from a polygon.
func gap(g Polygon, s Segment) Length {
	least := MaxLength
	for i := range int64(501) {
		p := s.A.Add(s.B.Sub(s.A).Scale(i, 500))
		least = min(least, g.Closest(p).Dist(p))
	}
	return least
}

func TestShapeTestsAgreeWithSampling(t *testing.T) {
	const slack = 6
	rng := rand.New(rand.NewPCG(3, 4))
	for range 300 {
		g, h, s := someRectangle(rng), someRectangle(rng), Segment{somePoint(rng), somePoint(rng)}
		least := gap(g, s)
		if g.Cuts(s) && least > slack || !g.Stops(s, least+slack) || least > slack && g.Stops(s, least-slack) {
			t.Fatalf("%v is %v from %v, which Cuts or Stops denies", s, least, g)
		}
		if !g.Cuts(Segment{s.A, g.Bounds().Centre()}) {
			t.Fatalf("the line from %v to the middle of %v does not cut it", s.A, g)
		}
		least = MaxLength
		for i := range 4 {
			least = min(least, gap(g, h.Edge(i)), gap(h, g.Edge(i)))
		}
		if !g.NearerPolygon(h, least+slack) || least > slack && g.NearerPolygon(h, least-slack) {
			t.Fatalf("%v is %v from %v, which NearerPolygon denies", g, least, h)
		}
	}
}

func TestTouchingIsNotOverlapping(t *testing.T) {
	a, b := Rectangle(Point{}, 200, 200, East), Rectangle(Point{200, 0}, 200, 200, North)
	if Polygon(a[:]).Overlaps(b[:]) || Polygon(a[:]).Cuts(Segment{Point{100, -500}, Point{100, 500}}) {
		t.Error("a shared edge counts as an overlap")
	}
	if (Circle{Point{}, 50}).Overlaps(Circle{Point{100, 0}, 50}) {
		t.Error("circles that touch overlap")
	}
}

func TestNewPolygonTakesOnlyConvexShapes(t *testing.T) {
	g, err := NewPolygon([]Point{{0, 0}, {0, 9}, {9, 9}, {9, 0}})
	if err != nil || !g.Contains(Point{4, 4}) {
		t.Errorf("a clockwise square gives %v, %v", g, err)
	}
	for _, corners := range [][]Point{{{0, 0}, {9, 9}}, {{0, 0}, {9, 9}, {0, 9}, {9, 0}}, {{0, 0}, {9, 0}, {2, 2}, {0, 9}}} {
		if _, err := NewPolygon(corners); err == nil {
			t.Errorf("%v is accepted", corners)
		}
	}
}
