package terrain_test

import (
	"encoding/json"
	"math/rand/v2"
	"reflect"
	"strings"
	"testing"

	"github.com/sandtable/sandtable/env"
	"github.com/sandtable/sandtable/env/internal/table"
	"github.com/sandtable/sandtable/env/internal/terrain"
)

var (
	kinds = []string{"wood", "wall"}
	size  = table.Point{X: 72 * table.Inch, Y: 48 * table.Inch}
)

func read(text string) (terrain.Layout, error) {
	var file struct {
		Terrain terrain.Layout `json:"terrain"`
	}
	if err := (env.File{Name: "t.yaml", Text: []byte("terrain: " + text)}).Decode("toy", &file); err != nil {
		return nil, err
	}
	return file.Terrain, file.Terrain.Check(kinds, size)
}

func TestScatteredPiecesStayApartAndLoadBack(t *testing.T) {
	layout, err := read(`[{kind: Wood, count: 3, size: [5, 4], max_size: [9, 6], turn: 90, round: true, mirrored: true},
  {kind: wall, count: 4, size: [6, 0.3]}, {kind: wall, corners: [[1, 1], [1, 9], [2, 5]]}]`)
	if err != nil {
		t.Fatal(err)
	}
	middle := table.Box{Max: size}.Centre()
	for seed := range uint64(20) {
		drawn := layout.Draw(rand.New(rand.NewPCG(seed, 0)), kinds, size, func(p terrain.Piece) bool { return !p.Shape.Contains(middle) })
		pieces := drawn.Pieces(kinds, size)
		if len(pieces) != 11 || !drawn.Fixed() {
			t.Fatalf("%d pieces are drawn, not 11", len(pieces))
		}
		for i, p := range pieces {
			for _, q := range pieces[:i] {
				if p.Shape.Overlaps(q.Shape) || p.Shape.Contains(middle) {
					t.Fatalf("%v overlaps %v or the middle", p, q)
				}
			}
		}
		text, _ := json.Marshal(drawn)
		again, err := read(string(text))
		if err != nil || !reflect.DeepEqual(again.Pieces(kinds, size), pieces) {
			t.Fatalf("%s does not load back: %v", text, err)
		}
	}
}

func TestMistakesAreNamed(t *testing.T) {
	for text, want := range map[string]string{
		"{kind: wod, at: [1, 1], size: [2, 2]}":                   `"wood"`,
		"{kind: wood, size: [2, 2]}":                              "needs one of",
		"{kind: wood, at: [80, 1], size: [2, 2]}":                 "off the table",
		"{kind: wood, at: [8, 1], size: [0, 2]}":                  "each side",
		"{kind: wood, corners: [[0, 0], [4, 4], [0, 4], [4, 0]]}": "convex",
		"{kind: wood, count: 300, size: [2, 2], mirrored: true}":  "at most 500",
	} {
		if _, err := read(text); err == nil || !strings.Contains(err.Error(), want) || !strings.HasPrefix(err.Error(), "t.yaml:1") {
			t.Errorf("%s gives %v, not %s", text, err, want)
		}
	}
}
