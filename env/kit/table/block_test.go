package table

import (
	"math/rand/v2"
	"testing"
)

func someBlock(rng *rand.Rand) Block {
	return Block{somePoint(rng), Length(100 + rng.IntN(700)), Length(100 + rng.IntN(300)), Angle(rng.IntN(360))}
}

func TestBlocksAgreeWithPolygons(t *testing.T) {
	const rounding = 4
	rng := rand.New(rand.NewPCG(5, 6))
	for range 5000 {
		b, c := someBlock(rng), someBlock(rng)
		bc, cc := b.Corners(), c.Corners()
		g, h := Polygon(bc[:]), Polygon(cc[:])
		if b.Overlaps(c) && !g.Overlaps(h) || b.Grow(-rounding).Enters(h) && !b.Overlaps(c) {
			t.Fatalf("%v and %v overlap by one test only", b, c)
		}
		if near := b.Nearer(c, Inch); near && !g.NearerPolygon(h, Inch+rounding) || !near && g.NearerPolygon(h, Inch-rounding) {
			t.Fatalf("%v and %v are within an inch by one test only", b, c)
		}
		for _, corner := range bc {
			if !b.Bounds().Grow(1).Contains(corner) || !corner.Within(b.Centre, b.Radius()) {
				t.Fatalf("a corner of %v is outside its bounds or radius", b)
			}
		}
	}
}

func TestReachEndsInContact(t *testing.T) {
	rng := rand.New(rand.NewPCG(7, 8))
	for range 5000 {
		b, c := someBlock(rng), someBlock(rng)
		if b.Nearer(c, 1) {
			continue
		}
		reach, ok := b.Reach(c)
		if !ok && b.Swept(40*Inch, 0).Overlaps(c) {
			t.Fatalf("%v runs into %v, which Reach denies", b, c)
		}
		if ok && (b.Swept(reach, 0).Grow(-1).Overlaps(c) || !b.Moved(reach, 0).Nearer(c, 4)) {
			t.Fatalf("%v does not touch %v after %v", b, c, reach)
		}
	}
}

func TestBlockArcsRunFromTheCorners(t *testing.T) {
	b := Block{Width: 800, Depth: 200, Facing: North}
	for p, want := range map[Point]Arc{{450, 150}: Front, {451, 150}: Right, {-451, 150}: Left, {449, -150}: Rear} {
		if got := b.Arc(p); got != want {
			t.Errorf("%v is to the %v, not the %v", p, got, want)
		}
		if got := b.Side(want).Arc(p); got != Front {
			t.Errorf("%v is to the %v of the %v side", p, got, want)
		}
	}
}
