package battle

import (
	"slices"
	"strings"
	"testing"

	"github.com/sandtable/sandtable/env"
	"github.com/sandtable/sandtable/env/battle/internal/ai"
)

// withOptions returns the test scenario with some options.
func withOptions(options string) string { return "options: {" + options + "}\n" + testScenario("") }

func TestTheDeploymentRangeIsAnOption(t *testing.T) {
	g := newGame(t, withOptions("deployment_percent: 100")).buy([]string{"mg-team"}, []string{"rifleman"})
	g.refuses("B3", "deploy mg-team at g3")
	g.play("deploy mg-team at f3")
}

func TestTheRollsAreOptions(t *testing.T) {
	g := newGame(t, withOptions("attack_roll: D20, damage_roll: 3D4, equal_hits: yes")).
		field("rifleman at a1, rifleman at a2, rifleman at a3", "rifleman at c1")
	g.play("1 attack 4", 5)
	g.play("2 attack 4", 6, 1, 1, 1)
	g.shows("4 c1 8")
	expectOdds(g, "3 attack 4", map[string]func(*state) float64{
		"chance to hit":     func(after *state) float64 { return min(lost(g, 4)(after), 1) },
		"expected damage":   lost(g, 4),
		"chance to disable": isDisabled(4),
	})
	if got, want := g.Trace("3 attack 4").Notes[0], "D20 + Power 1 must reach Defence 7: 6 or more"; got != want {
		t.Errorf("the trace says %q, want %q", got, want)
	}
}

func TestTheFullCrewIsAnOption(t *testing.T) {
	const blue = "jeep at a1, rifleman in 1, jeep at a2, rifleman in 3, rifleman in 3"
	g := newGame(t, withOptions("full_crew: 1")).field(blue, "rifleman at e1")
	g.play("1 move b1 attack 6", 1, 1)
	g = newGame(t, withOptions("full_crew: 3")).field(blue, "rifleman at e1")
	g.refuses("B8", "3 move b2 attack 6")
	g.play("3 attack 6", 1, 1)
	g.refuses("B8", "3 move b2")
}

func TestTheFreeAttacksAreAnOption(t *testing.T) {
	const blue, red = "jet, jet, transport-plane, rifleman at a1", "mg-team at j10"
	g := newGame(t, withOptions("free_attacks: 2")).field(blue, red)
	g.play("1 fly a8 t8", 1, 1)
	g.play("2 fly a8 t8", 1, 1)
	g.play("3 fly a8 t8")
	newGame(t, withOptions("free_attacks: 0")).field(blue, red).play("1 fly a8 t8")
}

func TestTheBlastRadiusIsAnOption(t *testing.T) {
	g := newGame(t, withOptions("blast_radius: 2")).
		field("tank at a1, rifleman in 1", "rifleman at e5, rifleman at g5, rifleman at h5")
	g.play("1 attack 3 with shell", 1, 1, 6, 6, 1, 1)
	g.shows("3 e5 12", "4 g5 8", "5 h5 12")
}

// figure returns a feature of the menu's first entry, or a global one.
func (g game) figure(name string) float32 {
	var obs env.Observation
	g.Observe(&obs)
	if i := slices.Index(ai.Features.Globals, name); i >= 0 {
		return obs.Globals[i]
	}
	return obs.Menu[slices.Index(ai.Features.Menu, name)]
}

func TestFeaturesFollowTheOptions(t *testing.T) {
	for _, c := range []struct {
		options, feature string
		want             float32
	}{
		{"", "hit_chance", 26.0 / 36}, {"equal_hits: true", "hit_chance", 30.0 / 36}, {"attack_roll: D10", "hit_chance", 0.5},
		{"", "disable_chance", 26.0 / 36 * 6 / 36}, {"damage_roll: D6", "disable_chance", 0},
		{"", "attack_shift", 0}, {"attack_roll: 2D10", "attack_shift", 1}, {"damage_roll: 2D4", "damage_shift", -0.5},
		{"full_crew: 3", "crew_shift", 1}, {"free_attacks: 0", "free_attack_shift", -1},
		{"blast_radius: 3", "blast_shift", 2}, {"deployment_percent: 100", "deployment_shift", 1},
	} {
		g := newGame(t, withOptions(c.options)).field("mg-team at a1", "rifleman at g1")
		if got := g.figure(c.feature); got < c.want-1e-6 || got > c.want+1e-6 {
			t.Errorf("with %q, %s is %v, want %v", c.options, c.feature, got, c.want)
		}
	}
}

func TestBadOptionsGetTheirLine(t *testing.T) {
	for options, want := range map[string]string{
		"attack_roll: 2xD6": "test.yaml:1: attack_roll: expected the plain sum",
		"attack_roll: none": "test.yaml:1: attack_roll: expected the plain sum",
		"damage_roll: D6+1": "test.yaml:1: damage_roll: expected the plain sum",
		"damage_roll: 5D6":  "test.yaml:1: damage_roll: expected the plain sum",
		"full_crew: 0":      "test.yaml:1: full_crew: the value must be at least 1",
		"free_atacks: 2":    `test.yaml:1: unknown key "free_atacks"; did you mean "free_attacks"?`,
	} {
		if _, err := loadText(withOptions(options)); err == nil || !strings.HasPrefix(err.Error(), want) {
			t.Errorf("%q gives %v, want %s", options, err, want)
		}
	}
}
