package terrain_test

import (
	"encoding/json"
	"math/rand/v2"
	"reflect"
	"strings"
	"testing"

	"github.com/sandtable/sandtable/env"
	"github.com/sandtable/sandtable/env/kit/table"
	"github.com/sandtable/sandtable/env/kit/terrain"
)

const (
	tall terrain.Traits = 1 << iota
	solid
)

var (
	kinds = []terrain.Kind{{Name: "wood", Traits: tall}, {Name: "wall", Traits: solid}}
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
		pieces := drawn.Ground(kinds, size).Pieces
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
		if err != nil || !reflect.DeepEqual(again.Ground(kinds, size).Pieces, pieces) {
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

func TestTheIndexFindsWhatASearchOfEveryPieceDoes(t *testing.T) {
	layout, _ := read("[{kind: wood, count: 60, size: [1, 1], max_size: [3, 3], turn: 90}, {kind: wall, count: 60, size: [2, 0.3], turn: 90}]")
	rng := rand.New(rand.NewPCG(1, 2))
	ground := layout.Draw(rng, kinds, size, nil).Ground(kinds, size)
	if len(ground.Pieces) <= 64 {
		t.Fatalf("%d pieces fill only one word of the index", len(ground.Pieces))
	}
	anywhere := func() table.Point {
		return table.Point{X: table.Length(rng.IntN(7200)), Y: table.Length(rng.IntN(4800))}
	}
	for range 2000 {
		from := anywhere()
		line := table.Segment{A: from, B: from.Towards(anywhere(), 9*table.Inch)}
		var under terrain.Traits
		var crosses, screened, barred, touches bool
		for _, p := range ground.Pieces {
			if p.Shape.Contains(from) {
				under |= p.Traits
			}
			crosses = crosses || p.Is(tall) && p.Shape.Cuts(line)
			screened = screened || p.Is(tall) && p.Shape.Cuts(line) && !p.Shape.Contains(line.A) && !p.Shape.Contains(line.B)
			barred = barred || p.Is(solid) && p.Shape.Stops(line, 50)
			touches = touches || p.Is(solid) && p.Shape.Nearer(from, 150)
		}
		if ground.TraitsAt(from) != under || ground.Crosses(line, tall) != crosses || ground.Sees(line.A, line.B, tall) == screened ||
			(ground.Barrier(line, 50, solid) != nil) != barred || ground.Touches(from, 150, solid) != touches {
			t.Fatalf("the index is wrong about %v", line)
		}
	}
}
