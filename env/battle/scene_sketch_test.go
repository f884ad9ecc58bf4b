package battle

import (
	"testing"

	"github.com/sandtable/sandtable/env/internal/scene"
)

func TestAFlightIsDraggedAndTurned(t *testing.T) {
	g := position(t, "", "jet, rifleman at a1", "rifleman at j10")
	for _, c := range []struct {
		post, knob square
		want       string
	}{
		{square{10, 7}, square{5, 7}, "1 fly t8 a8 attack 3 from k8 with rocket"},
		{square{8, 8}, square{6, 6}, "1 fly t20 a1 attack 3 from i9 with rocket"},
		// No diagonal through this square crosses the whole map.
		{square{8, 10}, square{11, 14}, "1 fly i1 i20 attack 3 from i11 with rocket"},
	} {
		k := g.Sketch(scene.Gesture{Card: "1", Deciding: true, Marks: []scene.Mark{
			{Handle: scene.Main, At: square{9, 9}.centre(), On: "3"}, {Handle: "1", At: c.post.centre()}, {Handle: scene.Turn, At: c.knob.centre()},
		}})
		if k.Action != c.want || !g.allows(k.Action) {
			t.Errorf("the gesture gives %q, want the legal %q", k.Action, c.want)
		}
	}
}
