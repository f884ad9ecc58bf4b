package evolution

import (
	"slices"
	"testing"

	"github.com/sandtable/sandtable/env"
	"github.com/sandtable/sandtable/env/evolution/internal/ai"
	"github.com/sandtable/sandtable/env/evolution/internal/rules"
)

func TestOptionsChangeTheMainFigures(t *testing.T) {
	arrange(t, "options: {reaction_range: 15}", "20,14", "20,30").play("ready 1").asks(rules.Reacting, 1)
	arrange(t, "options: {reaction_range: 5}", "20,23", "20,30").play("ready 1").asks(rules.Acting, 0)
	arrange(t, "options: {fire_zone: 3}", "20,10", "20,30").play("shoot 1 at 23.6,30").play("shoot 1 at 23.5,30", 6).lives(3, "")
	arrange(t, "options: {obscured: 2}", "20,10|20,12", "20,30").play("shoot 1 at 20,30", 5).lives(4, "1")
	arrange(t, "options: {command_range: 3}", "20,10 22,10", "20,40").refuses("E20", "move 1: 2 to 24.01,10")
	arrange(t, "options: {command_distance: true, command_base: 2}", "20,10 22,10", "20,40").refuses("E20", "move 1: 2 to 24.01,10")
	arrange(t, "options: {road: 5}\nterrain: {kind: road, at: [20, 20], size: [3, 40]}", "20,10", "50,40").play("move 1: 1 to 20,19")

	p := arrange(t, "options: {push_back: 4}", "20,26", "20,30").play("charge 1 at 3: 1 to 20,29", 1)
	equal(t, "the pushed model", p.model(3, 1).At.String(), "20,34")
	p = arrange(t, "options: {break_point: 75}", "20,10", "20,30 40,30 41,30 42,30$").play("shoot 1 at 20,30", 6)
	equal(t, "a high break point", p.Result(), env.Win(0, "shattered"))
	p = arrange(t, "turns: 1\nobjectives: [[20, 20]]\noptions: {objective_range: 8}", "20,12", "50,40")
	equal(t, "a wide objective", p.passes().passes().Result(), env.Win(0, "objectives"))
}

func TestFeaturesFollowTheOptions(t *testing.T) {
	// reaction returns the fire that the menu expects a Ready action to provoke.
	reaction := func(settings string) float32 {
		p := arrange(t, settings, "gunner@20,15", "20,30").play("activate 1")
		entry := slices.IndexFunc(p.Entries[:p.Menu()], func(e ai.MenuEntry) bool { return e.Verb == rules.DoReady })
		return p.MenuTerms(nil)[entry*len(ai.Terms.Menu)+slices.Index(ai.Terms.Menu, "reaction_risk")]
	}
	equal(t, "beyond 10", reaction(""), 0)
	equal(t, "within 20", reaction("options: {reaction_range: 20}") > 0, true)

	var obs env.Observation
	arrange(t, "options: {fire_zone: 3}", "20,15", "20,30").Observe(&obs)
	equal(t, "the Fire Zone", obs.Globals[slices.Index(ai.Features.Globals, "fire_zone")], 0.5)
	arrange(t, "deployment: {from: short edges}", "9,24", "60,30").Observe(&obs)
	equal(t, "y, from the seat's own edge", obs.Entities[slices.Index(ai.Features.Entities, "y")], -0.75)
}
