package feature

import (
	"math"
	"slices"
	"testing"
)

type place struct {
	x float32 `about:"Across."`
	y float32 `about:"Up."`
}

type unitRow struct {
	side float32
	place
	InCover, hitPoints float32
}

func TestNamesAndValuesAreInTheSameOrder(t *testing.T) {
	if got, want := Names[unitRow](), []string{"side", "x", "y", "in_cover", "hit_points"}; !slices.Equal(got, want) {
		t.Errorf("the names are %v", got)
	}
	if got, want := About[unitRow](), []string{"", "Across.", "Up.", "", ""}; !slices.Equal(got, want) {
		t.Errorf("the sentences are %q", got)
	}
	values := Append(nil, &unitRow{side: 1, place: place{y: 3}, hitPoints: 5})
	values = Append(values, &unitRow{InCover: 4})
	Rows[unitRow](values)[1].x = 2
	if want := []float32{1, 0, 3, 0, 5, 0, 2, 0, 4, 0}; !slices.Equal(values, want) {
		t.Errorf("the values are %v", values)
	}
	if len(Rows[unitRow](nil)) != 0 {
		t.Error("there are rows without values")
	}
}

func TestARowHoldsOnlyFloats(t *testing.T) {
	defer func() {
		if recover() == nil {
			t.Error("a row with a float64 has names")
		}
	}()
	Names[struct{ harm float64 }]()
}

func TestBoundFindsAValueAnywhere(t *testing.T) {
	for length := 1; length < 11; length++ {
		for at := range length {
			values := slices.Repeat([]float32{-Widest}, length)
			values[at] = math.Nextafter32(Widest, 9)
			if Bound(values); values[at] != Widest || slices.Max(values) != Widest || anyBeyond(values, Widest) {
				t.Errorf("with %d of %d too large, got %v", at, length, values)
			}
		}
	}
}

func TestBounds(t *testing.T) {
	values := []float32{float32(math.Inf(1)), -9, 7, -0.5}
	Bound(values)
	got := append(values, Share(-1), Share(0.25), Share(3), Clamp(5, -1, 2), Clamp(-5, -1, 2), Max(1, -2), Min(1, -2))
	if want := []float32{8, -8, 7, -0.5, 0, 0.25, 1, 2, -1, 1, -2}; !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}
