package table_test

import (
	"testing"

	"github.com/sandtable/sandtable/env/kit/table"
)

func TestWhereASegmentEntersAShape(t *testing.T) {
	square := table.Polygon{{X: 100, Y: -100}, {X: 300, Y: -100}, {X: 300, Y: 100}, {X: 100, Y: 100}}
	circle := table.Circle{Centre: table.Point{X: 200}, Radius: 100}
	const misses = -1
	for _, c := range []struct {
		leg            table.Segment
		square, circle table.Length
	}{
		{table.Segment{B: table.Point{X: 400}}, 100, 100},
		{table.Segment{A: table.Point{Y: 60}, B: table.Point{X: 400, Y: 60}}, 100, 120},
		{table.Segment{B: table.Point{X: 99}}, misses, misses},
		{table.Segment{B: table.Point{X: 200, Y: 400}}, misses, misses},
		{table.Segment{A: table.Point{X: 150}, B: table.Point{X: 160}}, 0, 0},
		{table.Segment{A: table.Point{X: 150}}, 0, misses},
	} {
		if got, meets := square.Entry(c.leg); meets != (c.square != misses) || meets && got != c.square {
			t.Errorf("%v enters the square after %v (%v)", c.leg, got, meets)
		}
		if got, meets := circle.Entry(c.leg); meets != (c.circle != misses) || meets && got != c.circle {
			t.Errorf("%v enters the circle after %v (%v)", c.leg, got, meets)
		}
	}
}
