package acw

import (
	"slices"
	"testing"

	"github.com/sandtable/sandtable/env"
	"github.com/sandtable/sandtable/env/acw/internal/ai"
	"github.com/sandtable/sandtable/env/acw/internal/rules"
)

func TestA1Deployments(t *testing.T) {
	for deployment, c := range map[string]struct{ in, out, enemy, facing string }{
		"{from: short edges}": {"22.5,40", "22.51,40", "49.5,5", "0"},
		"{depth: 6}":          {"36,4.5", "36,4.51", "36,43.5", "90"},
		"{gap: 12}":           {"36,16.5", "36,16.51", "36,31.5", "90"},
		"{from: corners}":     {"20,14", "30,14", "52,34", "56"},
		"{zones: [[[0, 40], [20, 40], [20, 48], [0, 48]], [[0, 0], [20, 0], [20, 8], [0, 8]]]}": {"9,41.5", "19,44", "9,4", "270"},
	} {
		d, _ := rollOffDrill(t, "line regiment", "line regiment", "deployment: "+deployment)
		d.do("roll", faces(6, 1)).do("first").refuse("deploy 1 "+c.out, rules.ErrZone).refuse("deploy 1 "+c.enemy, rules.ErrZone)
		if d.Menu() < 6 {
			t.Errorf("%s: the menu has only %d places", deployment, d.Menu())
		}
		d.do("deploy 1 "+c.in).at(1, c.in+" "+c.facing).do("deploy 2 "+c.enemy).awaits(0, rules.Moving)
	}
}

func TestA19TheOwnHalfFollowsTheDeployment(t *testing.T) {
	newDrill(t, "zombie regiment | zombie regiment 5,5", "line regiment 60,25", "deployment: {from: short edges}").
		do("roll", faces(5)).refuse("rise 1 34.51,40", rules.ErrOwnHalf).do("rise 1 34.5,40").at(1, "34.5,40 0")
}

func TestOptionsChangeTheRules(t *testing.T) {
	// The total is the roll less 3.
	volley := func(options ...string) drill {
		return newDrill(t, "line regiment 20,10", "line regiment 20,20 | cannon 60,40", options...).
			do("halt 1").do("shoot 1 2", hits(1, 12, 5), faces(4))
	}
	volley("routs_on: 9").do("roll", boxcars).shows(2, 1, rules.Routs)
	volley("wavers_on: 4").do("roll", faces(3, 4)).shows(2, 1, rules.Wavers)
	volley("wavers_on: 10").do("roll", boxcars).shows(2, 1, rules.Steady)

	charge := func(target string, options ...string) drill {
		return newDrill(t, "line regiment 20,10", target+" | cannon 60,40", options...).do("charge 1 2")
	}
	charge("line regiment 20,20 0", "flank_attacks: 3").do("fight 2", all(36, 1), snakeEyes)
	charge("line regiment 20,20 90", "rear_attacks: 2").do("fight 2", all(24, 1), snakeEyes)
	charge("line regiment 20,20", "rebels", "rebel_yell: 2").do("fight 2", all(12, 1), boxcars).shows(2, 0, rules.Routs)

	newDrill(t, "line regiment 20,10", "line regiment 20,23", "terrain: {kind: building, at: [15, 16], size: [11.3, 1]}", "sight_roll: 5").
		do("halt 1").do("shoot 1 2", faces(4)).awaits(1, rules.Moving)
	newDrill(t, "zombie regiment | zombie regiment 60,5", "line regiment 20,25", "reserve_roll: 3", "reserve_gap: 9").
		do("roll", faces(3)).refuse("rise 1 20,13.01", rules.ErrEnemyNear).do("rise 1 20,13")

	for options, want := range map[[2]string]env.Result{
		{"objective_range: 5", "draw_margin: 0"}: env.Win(0, "points"),
		{"objective_range: 5", "draw_margin: 2"}: env.Win(env.Nobody, "too close"),
		{"objective_range: 4", "draw_margin: 0"}: env.Win(env.Nobody, "too close"),
	} {
		d := newDrill(t, "line regiment 20,10", "cannon 60,40 90", "turns: 1", "objectives: [{at: [27, 10], points: 1}]", options[0], options[1])
		if got := d.pass().pass().Result(); got != want {
			t.Errorf("%v: got %v, want %v", options, got, want)
		}
	}
}

func TestEstimatesFollowTheRules(t *testing.T) {
	// feature returns one of the first entry's, which is to halt.
	feature := func(name, south, north string, options ...string) float32 {
		var obs env.Observation
		newDrill(t, south, north, options...).Observe(&obs)
		return obs.Menu[slices.Index(ai.Features.Menu, name)]
	}
	const line, target = "line company 20,10", "line company 20,20"
	plain := feature("routs_target", line, target)
	for name, less := range map[string]float32{
		"a higher routs_on": feature("routs_target", line, target, "routs_on: 12"),
		"an officer":        feature("routs_target", line, target+"; inspiring: yes"),
		"skirmish order":    feature("routs_target", line, target+"; skirmish: yes"),
	} {
		if less <= 0 || less >= 0.7*plain {
			t.Errorf("with %s the chance to rout is %v, and without it %v", name, less, plain)
		}
	}
	if elite := feature("routs_target", line+"; elite: yes", target); elite <= plain {
		t.Errorf("an Elite unit has a chance to rout of %v, and another %v", elite, plain)
	}
	if damage := feature("damage", line, target, "terrain: {kind: hill, at: [20, 15], size: [20, 3]}"); damage != 0 {
		t.Errorf("a unit expects to do %v through a hill", damage)
	}
}
