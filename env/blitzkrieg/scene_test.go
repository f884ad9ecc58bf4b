package blitzkrieg

import (
	"fmt"
	"slices"
	"testing"

	"github.com/sandtable/sandtable/env"
	"github.com/sandtable/sandtable/env/blitzkrieg/internal/picture"
	"github.com/sandtable/sandtable/env/blitzkrieg/internal/rules"
	"github.com/sandtable/sandtable/env/kit/scene"
)

func TestAHoldIsShownAsItIsResolved(t *testing.T) {
	r := apartBy(t, 20, rifles, rifles, rules.Assaulting)
	r.det("A1").Blast = 3
	same(t, "the compulsory move", r.Trace("hold A1").Words, "A1 r closes by the least, 5 cm")
	same(t, "its odds", r.Odds("hold A1"), []env.Odds{{Label: "chance to move", Value: 0.5}})
	same(t, "a plain hold", r.in(rules.Moving, rules.Attacker).Trace("hold A1").Words, "A1 r holds")
	same(t, "its odds", r.Odds("hold A1"), nil)

	r = apartBy(t, 10, tanks, rifles, rules.Firefights)
	r.do("fight A1", 6, 1)
	same(t, "in place of a retreat", r.Trace("hold D1").Notes, []string{"3 units cut off and lost"})
}

func TestARevealOnOverwatchShowsItsTest(t *testing.T) {
	r := skirmish(t, "", rifles, rifles).conceal("D1", 100, 60).in(rules.GivingOrders, rules.Defender)
	r.Markers[0].Blast = 3
	same(t, "odds", r.Odds("reveal M1 overwatch"), []env.Odds{{Label: "chance to obey", Value: 0.5}})
}

func TestACaptureIsDrawnAsLargeAsItIs(t *testing.T) {
	r := skirmish(t, "", rifles, rifles).objective(rules.CaptureIt, 100, 60).in(rules.Moving, rules.Attacker)
	drawn := r.Scene(env.Nobody).Marks[1]
	same(t, "a base that touches the drawing", r.file("A1", 99-drawn.Radius, 60).Captured(), 0)
}

func TestEachFlyerIsDrawnOnItsOwnLine(t *testing.T) {
	r := skirmish(t, "", list(planes, rifles), rifles).file("A1", 0, 0).orders("A1", rules.GroundAttack).in(rules.Moving, rules.Attacker)
	r.with(func() { r.Lose(0, "", rules.None) })
	same(t, "the line", r.Trace("fly A1 2:180,60;120,60").Shapes[0].Points, []scene.Point{{180, 60}, {120, 60}})
}

func TestAShotNotesOnlyWhatApplies(t *testing.T) {
	r := duel(t, southRuins, rifles, rifles)
	same(t, "in cover", r.Trace("shoot A1 D1").Notes, []string{"Column C, for cover; dice are kept on 3+"})
	same(t, "on the March", r.orders("D1", rules.March).Trace("shoot A1 D1").Notes, []string{"Column A; dice are kept on 3+"})
	same(t, "Anti-Tank alone", duel(t, "", fourOf("tank hunter"), rifles).Trace("shoot A1 D1").Notes, []string{"Anti-Tank shots hit on 4+"})
}

func TestDraggingOneUnitLeavesTheRestTheirMoves(t *testing.T) {
	r := skirmish(t, "", company, rifles).file("A1", 10, 10)
	r.Put(8, pt(10.04, 50))
	r.CheckCommand(0)
	r.in(rules.Moving, rules.Attacker)
	for y := 20.0; y < 60; y += 10 {
		marks := []scene.Mark{{Handle: scene.Main, At: scene.Point{70, y}}, {Handle: "A1.1", At: scene.Point{10, 5}}}
		r.allows(r.Sketch(scene.Gesture{Card: "A1", Marks: marks, Deciding: true}).Action)
	}
}

func TestClickedUnitsAreDealtToFirst(t *testing.T) {
	r := duel(t, "", company, "{name: x, hq: carrier, main: [carrier, 2 line infantry]}")
	r.do("shoot A1 D1", 6, 3, 2, 1, 1)
	for clicked, want := range []string{"deal 6,3", "deal 3,6"} {
		sketch := r.Sketch(scene.Gesture{Card: picture.WholeTable, Marks: []scene.Mark{{On: fmt.Sprint("D1.", clicked+1)}}, Deciding: true})
		same(t, "the deal", sketch.Action, want)
		same(t, "the nearest can be clicked", slices.Contains(sketch.Targets, "D1.1"), true)
	}
}
