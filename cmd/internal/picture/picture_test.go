package picture

import (
	"encoding/json"
	"image/color"
	"math"
	"slices"
	"testing"

	"git.sr.ht/~sbinet/gg"

	"github.com/sandtable/sandtable/env"
	"github.com/sandtable/sandtable/env/kit/scene"
)

func TestTextLinesUpABoard(t *testing.T) {
	got, err := Text(json.RawMessage(`{"board":["...","X.O"],"scores":[1,2],"units":[{"name":"tank","at":[3,4]}]}`))
	want := "board:\n- \"...\"\n- \"X.O\"\nscores: [1, 2]\nunits:\n- {name: tank, at: [3, 4]}\n"
	if got != want || err != nil {
		t.Errorf("the text is\n%s\nwith the error %v", got, err)
	}
}

// staged is a state with a scene and nothing else.
type staged struct {
	env.State
	scene.Drawer
}

func (staged) Scene(env.Seat) scene.Scene {
	block := scene.Piece{Seat: 1, At: scene.Point{20, 34}, Facing: 90, Width: 24, Depth: 4}
	return scene.Scene{Size: scene.Point{40, 40}, Pieces: []scene.Piece{block}}
}

func TestNorthIsUpAndABlockIsWideAcrossItsFront(t *testing.T) {
	pixels, err := Draw(staged{}, 0, nil)
	if err != nil {
		t.Fatal(err)
	}
	red, green := color.RGBA{0xb8, 0x35, 0x2b, 0xff}, color.RGBA{0xc9, 0xcf, 0x9f, 0xff}
	if north, south := pixels.RGBAAt(350, 166), pixels.RGBAAt(350, 610); north != red || south != green {
		t.Errorf("the north is %v and the south %v", north, south)
	}
}

func TestTagsCoverNoPieceOrOtherTag(t *testing.T) {
	c := canvas{gg.NewContext(width, height)}
	var s scene.Scene
	for i := range 12 {
		at := scene.Point{float64(8 + i%4*14), float64(200 + i/4*14)}
		s.Pieces = append(s.Pieces, scene.Piece{At: at, Width: 12})
		s.Cards = append(s.Cards, scene.Card{Tag: "Rifle squad", At: &at})
	}
	tags := c.placeTags(&s, 1)
	if len(tags) != len(s.Cards) {
		t.Fatal(tags)
	}
	for i, own := range tags {
		onTag := func(other tag) bool { return other.Overlaps(own.Box) }
		onPiece := func(p scene.Piece) bool {
			return 2*math.Abs(p.At[0]-own.X) < p.Width+own.Width && 2*math.Abs(p.At[1]-own.Y) < p.Width+own.Height
		}
		if own.X < own.Width/2 || slices.ContainsFunc(tags[:i], onTag) || slices.ContainsFunc(s.Pieces, onPiece) {
			t.Errorf("%+v is off the picture, or covers something", own)
		}
	}
}
