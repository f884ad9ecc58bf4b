package battle

import (
	"slices"
	"testing"

	"github.com/sandtable/sandtable/env/battle/internal/picture"
	"github.com/sandtable/sandtable/env/battle/internal/rules"
	"github.com/sandtable/sandtable/env/kit/scene"
)

func TestAFlightIsDraggedAndTurned(t *testing.T) {
	g := position(t, "", "jet, rifleman at a1", "rifleman at j10")
	for _, c := range []struct {
		post, knob rules.Square
		want       string
	}{
		{rules.Square{X: 10, Y: 7}, rules.Square{X: 5, Y: 7}, "1 fly t8 a8 attack 3 from k8 with rocket"},
		{rules.Square{X: 8, Y: 8}, rules.Square{X: 6, Y: 6}, "1 fly t20 a1 attack 3 from i9 with rocket"},
		// No diagonal through this square crosses the whole map.
		{rules.Square{X: 8, Y: 10}, rules.Square{X: 11, Y: 14}, "1 fly i1 i20 attack 3 from i11 with rocket"},
	} {
		k := g.Sketch(scene.Gesture{Card: "1", Deciding: true, Marks: []scene.Mark{
			{Handle: scene.Main, At: picture.CentreOf(rules.Square{X: 9, Y: 9}), On: "3"}, {Handle: "1", At: picture.CentreOf(c.post)}, {Handle: scene.Turn, At: picture.CentreOf(c.knob)},
		}})
		if k.Action != c.want || !g.Allows(k.Action) {
			t.Errorf("the gesture gives %q, want the legal %q", k.Action, c.want)
		}
	}
}

func TestTheSceneShowsABerth(t *testing.T) {
	g := position(t, "", "transport-plane, rifleman in 1, rifleman at a1", "rifleman at j10")
	g.playAll("1 fly a8 t8", "end", "end")
	berth := rules.Square{X: 19, Y: 7}
	if marks := g.Scene(0).Marks; len(marks) != 1 || marks[0].Points[0] != picture.CentreOf(berth) {
		t.Errorf("the marks are %v", marks)
	}
	exits := g.Sketch(scene.Gesture{Card: "2", Deciding: true}).Shapes[0].Points
	if len(exits) != 6 || !slices.Contains(exits, picture.CentreOf(berth)) {
		t.Errorf("the troop is shown the exits %v", exits)
	}
}
