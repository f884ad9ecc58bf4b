package evolution

import (
	"slices"
	"testing"

	"github.com/sandtable/sandtable/env/evolution/internal/ai"
	"github.com/sandtable/sandtable/env/evolution/internal/rules"
	"github.com/sandtable/sandtable/env/kit/table"
)

func TestE8ALargerModelBlocksAndOthersObscure(t *testing.T) {
	// The centre is in sight, and the man in the zone is not, so no die is rolled.
	arrange(t, "", "20,10|tank@20,20", "20,30").play("shoot 1 at 26,30").lives(4, "1")
	arrange(t, "", "20,10", "20,30|tank@20,20").play("shoot 1 at 26,30").lives(3, "1")
	// A carrier is smaller than the tank behind it, so 7 forces no save and 8 does.
	arrange(t, "", "hunter@20,10|carrier@20,20", "tank@20,30").play("shoot 1 at 20,30", 5)
	arrange(t, "", "hunter@20,10|carrier@20,20", "tank@20,30").play("shoot 1 at 20,30", 6, 6)
	// A tank sees past a tank, and past any model of its own unit.
	arrange(t, "", "tank@20,10|tank@20,20", "20,30").play("shoot 1 at 20,30", 4).lives(4, "")
	arrange(t, "", "carrier@20,4 tank@20,9", "20,30").asks(rules.Acting, 0).seesAs("1.1", "3.1", rules.Unchecked)
}

func (p *position) seesAs(firer, target string, want rules.Sight) {
	p.t.Helper()
	equal(p.t, firer+" sees "+target, p.Sight(p.ModelOf(firer).Eye(), p.ModelOf(target).Eye()), want)
}

func TestE8ALargerModelHidesTheCentreOfAFireZone(t *testing.T) {
	arrange(t, "", "20,10|tank@20,20", "26,30").refuses("E7", "shoot 1 at 20,30").play("shoot 1 at 26,30", 6).lives(4, "")
	arrange(t, "", "20,10|tank@20,20", "tank@20,30").play("shoot 1 at 20,30", 2)
}

func TestE9ScrubAndRoughAreCoverAndAFordOnlySlows(t *testing.T) {
	for _, kind := range []string{"scrub", "rough"} {
		ground := "terrain: {kind: " + kind + ", at: [20, 28], size: [10, 10]}"
		arrange(t, ground, "hunter@20,10", "20,30").play("shoot 1 at 20,30", 3).lives(3, "1")
		arrange(t, ground, "20,10", "20,30").play("shoot 1 at 20,30", 6, 5).lives(3, "1")
		arrange(t, ground, "hunter@20,10", "20,30").play("shoot 1 at 20,30", 6).lives(3, "")
		arrange(t, ground, "20,10", "20,40").seesAs("1.1", "3.1", rules.Obscured)
	}
	p := arrange(t, "terrain: {kind: ford, at: [20, 20], size: [10, 30]}", "20,10", "20,30")
	p.refuses("E5", "move 1: 1 to 20,12.01").play("move 1: 1 to 20,12").play("shoot 1 at 20,30", 6).lives(3, "")
}

func TestAHillHidesWhatIsBehindItAndSeesOverWhatIsLow(t *testing.T) {
	const ground = `terrain: [{kind: hill, at: [20, 15], size: [10, 6]}, {kind: hedge, at: [20, 25], size: [10, 0.5]},
  {kind: hill, at: [20, 42], size: [10, 4]}, {kind: hill, at: [20, 3], size: [10, 4]}, {kind: wood, at: [30, 15], size: [4, 4]}]`
	for _, c := range []struct {
		south, north string
		want         rules.Sight
	}{
		{"20,8", "20,22", rules.Blocked}, {"20,3", "20,22", rules.Blocked}, {"20,3", "20,42", rules.Plain},
		{"20,15", "20,35", rules.Plain}, {"20,35", "20,15", rules.Plain}, {"20,15", "20,25.8", rules.Covered},
		{"20,15", "20,35|tank@20,30", rules.Plain}, {"20,15", "40,15", rules.Blocked},
	} {
		arrange(t, ground, c.south, c.north).seesAs("1.1", "3.1", c.want)
	}
	arrange(t, ground, "20,10", "50,40").play("move 1: 1 to 20,14")
}

func TestARoadSpeedsAMoveAndBridgesWater(t *testing.T) {
	const ground = `terrain: [{kind: road, at: [20, 8], size: [2, 10]}, {kind: road, at: [20, 23], size: [2, 20]},
  {kind: wood, at: [20, 12], size: [10, 2]}, {kind: water, at: [20, 20], size: [30, 3]}]`
	p := arrange(t, ground, "20,10|23,10|20.5,4", "50,40")
	p.refuses("E5", "move 1: 1 to 20,16.01").refuses("E5", "move 2: 1 to 23,12.5").refuses("E5", "move 3: 1 to 20.5,7 22,7")
	p.play("move 1: 1 to 20,16").refuses("E5", "move 1: 1 to 21.5,19").play("move 1 to 20,40")
	equal(t, "across the bridge", p.model(1, 1).At.String(), "20,22")

	p = arrange(t, "objectives: [[10, 35]]\nterrain: [{kind: road, at: [20, 24], size: [3, 48]}, {kind: water, at: [36, 20], size: [72, 3]}]", "12,15", "60,44").play("activate 1")
	for range 8 {
		// The first move on the menu is towards the objective.
		p.Menu()
		p.play(p.Text(slices.IndexFunc(p.Entries, func(e ai.MenuEntry) bool { return e.Verb == rules.DoMove })))
		for p.Side != 0 || p.unit(1).Actions == 0 {
			p.passes()
		}
		if p.Active < 0 {
			p.play("activate 1")
		}
	}
	equal(t, "the menu leads over the bridge", p.model(1, 1).At.Y > 22*table.Inch, true)
}

func TestE3SidesDeployFromShortEdgesCornersOrDrawnZones(t *testing.T) {
	for deployment, c := range map[string]struct{ in, out string }{
		"{from: short edges}": {"11.5,40", "11.6,40"},
		"{from: corners}":     {"40,3", "40,8"},
		"{zones: [[[30, 20], [40, 20], [35, 30]], [[0, 40], [72, 40], [72, 48], [0, 48]]]}": {"35,28", "35,29.5"},
	} {
		p := begin(t, "deployment: "+deployment, "1,1", "1,1").play("roll", 6, 1).play("first")
		p.refuses("E3", "deploy 1: 1 at "+c.out).play("deploy 1: 1 at " + c.in)
		for p.Turn == 0 {
			p.Step(p.Menu()-1, nil, nil)
		}
		for _, m := range p.Models {
			equal(t, deployment+": a model is in its zone", p.Zones[p.UnitOf(&m).Side].Holds(m.At, m.Radius), true)
		}
	}
}

func TestE10ACentreOnOpenGroundIsSeenAnInchIntoAWood(t *testing.T) {
	p := arrange(t, "terrain: {kind: wood, at: [20, 25], size: [10, 10]}", "20,10", "50,40")
	p.refuses("E7", "shoot 1 at 20,21.1").play("shoot 1 at 20,20.9")
}
