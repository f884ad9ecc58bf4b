package acw

import (
	"math"
	"testing"

	"github.com/sandtable/sandtable/env"
	"github.com/sandtable/sandtable/env/acw/internal/rules"
	"github.com/sandtable/sandtable/env/kit/feature"
)

func TestA8Shooting(t *testing.T) {
	const shooter = "line regiment 20,10"
	newDrill(t, shooter, "line regiment 20,25").do("halt 1").do("shoot 1 2", hits(5, 12, 5), hits(2, 5, 4)).shows(2, 2, rules.Steady)
	for name, d := range map[string]drill{
		"moved":         newDrill(t, shooter, "line regiment 20,25").do("face 1 left 0"),
		"extreme range": newDrill(t, shooter, "line regiment 20,25.01").do("halt 1"),
		"longest range": newDrill(t, shooter, "line regiment 20,37").do("halt 1"),
		"cover":         newDrill(t, shooter, "line regiment 20,25", "terrain: {kind: field, at: [20, 25], size: [8, 8]}").do("halt 1"),
	} {
		t.Run(name, func(t *testing.T) {
			drill{d.state, t}.do("shoot 1 2", hits(1, 12, 6), faces(4)).shows(2, 1, rules.Steady)
		})
	}
	newDrill(t, shooter, "line regiment 20,37.01 | officer 25,20").do("halt 1").refuse("shoot 1 2", rules.ErrRange).refuse("shoot 1 1", rules.ErrShotTarget)
	newDrill(t, shooter+" | line regiment 30,10", "line regiment 20,25").do("end").do("shoot 2 3", all(12, 1)).refuse("shoot 2 3", rules.ErrFired)
}

func TestA9Sight(t *testing.T) {
	// The champion is at 20,11.5, and the target's front runs from 18 to 22 at 21.5.
	for terrain, want := range map[string]rules.Sight{
		"[]": rules.Plain,
		"{kind: building, at: [15, 16], size: [9, 1]}":    rules.Plain,
		"{kind: building, at: [15, 16], size: [10, 1]}":   rules.Covered,
		"{kind: building, at: [15, 16], size: [11.3, 1]}": rules.Doubtful,
		"{kind: building, at: [15, 16], size: [14, 1]}":   rules.Unseen,
		"{kind: wood, at: [20, 16], size: [9, 3]}":        rules.Unseen,
		"{kind: wood, at: [20, 21], size: [9, 9]}":        rules.Covered,
		"{kind: wood, at: [20, 11], size: [9, 9]}":        rules.Plain,
		"{kind: field, at: [20, 16], size: [9, 3]}":       rules.Plain,
		"{kind: pond, at: [20, 16], size: [9, 3]}":        rules.Plain,
		"{kind: fence, at: [20, 20], size: [9, 0.5]}":     rules.Covered,
		"{kind: fence, at: [20, 13], size: [9, 0.5]}":     rules.Plain,
	} {
		if got := newDrill(t, "line regiment 20,10", "line regiment 20,23", "terrain: "+terrain).Look(0, 1); got != want {
			t.Errorf("%s: the sight is %d, want %d", terrain, got, want)
		}
	}
	newDrill(t, "line regiment 20,10 | line regiment 20,15", "line regiment 20,23 | line regiment 33,12").
		do("end").refuse("shoot 1 3", rules.ErrShotSight).refuse("shoot 2 4", rules.ErrShotSight)
}

func TestA9DoubtfulSight(t *testing.T) {
	d := newDrill(t, "line regiment 20,10", "line regiment 20,23", "terrain: {kind: building, at: [15, 16], size: [11.3, 1]}").do("halt 1")
	d.try().do("shoot 1 2", faces(3)).awaits(1, rules.Moving)
	d.do("shoot 1 2", faces(4), hits(1, 12, 6), faces(6)).shows(2, 1, rules.Steady)

	d = newDrill(t, "line regiment 20,10", "line regiment 20,23", "terrain: {kind: wood, at: [15, 16], size: [11.3, 1]}")
	d.try().do("charge 1 2", faces(3)).at(1, "20,10 90").awaits(0, rules.Shooting)
	d.do("charge 1 2", faces(4)).at(1, "20,20 90")
}

func TestA10CombatStopsFire(t *testing.T) {
	start := func(options ...string) drill {
		return newDrill(t, "line regiment 20,10 | line regiment 30,10", "line regiment 20,20 | line regiment 30,25", options...).
			do("charge 1 3").do("halt 2").refuse("shoot 2 3", rules.ErrInCombat).refuse("shoot 1 4", rules.ErrChargerShoot).
			do("hold 2").do("fight 3", all(12, 1), snakeEyes).do("end")
	}
	start().refuse("shoot 3 1", rules.ErrMauled).pass().pass().do("end").do("shoot 3 1", all(12, 1))
	start("charge_stops_fire: no").do("shoot 3 1", all(12, 1))
}

func TestA11OnesMissAndSixesHit(t *testing.T) {
	newDrill(t, "line regiment 20,10; at: 11", "line regiment 20,30").do("back 1 1").
		do("shoot 1 2", hits(2, 5, 6), all(2, 4)).shows(2, 2, rules.Steady)
	newDrill(t, "line company 20,10; me: 6, at: 7", "line regiment 20,20 90", "terrain: {kind: field, at: [20, 15], size: [8, 2]}").
		do("charge 1 2").do("fight 2", hits(1, 10, 6), faces(4), snakeEyes).shows(2, 1, rules.Steady)
	newDrill(t, "line company 20,10; ra: 2", "line regiment 20,20").do("halt 1").do("shoot 1 2", hits(1, 10, 2), faces(4)).shows(2, 1, rules.Steady)
}

func TestA11AtLeastOneDieIsRolled(t *testing.T) {
	d := newDrill(t, "cannon 20,5", "line regiment 20,40", "terrain: {kind: field, at: [20, 40], size: [8, 8]}").do("halt 1")
	d.try().do("shoot 1 2", faces(5)).shows(2, 0, rules.Steady)
	d.do("shoot 1 2", faces(6), faces(1, 1), all(2, 1)).shows(2, 2, rules.Steady)
}

func TestA11AOneMayDamage(t *testing.T) {
	newDrill(t, "cavalry troop 20,10; crushing: 2", "militia company 20,20").do("charge 1 2").
		do("fight 2", hits(1, 7, 4), faces(1), snakeEyes).shows(2, 1, rules.Steady)
	newDrill(t, "cavalry troop 20,10", "militia company 20,20").do("charge 1 2").
		do("fight 2", hits(1, 7, 4), faces(1), snakeEyes).shows(2, 0, rules.Steady)
}

func TestA12DamagedUnitsTestAtTheEndOfThePhase(t *testing.T) {
	d := newDrill(t, "line company 20,10 | line company 26,10 | line company 32,10", "line regiment 23,20 | line regiment 32,20")
	d.State.Units[4].Damage = 9
	d.do("end").do("shoot 1 4", hits(1, 10, 5), faces(4)).awaits(0, rules.Shooting).do("shoot 2 4", hits(1, 10, 5), faces(4)).
		do("shoot 3 5", hits(1, 10, 5), faces(3)).awaits(0, rules.TestingNerve).
		do("roll", boxcars).shows(4, 2, rules.Routs).shows(5, 9, rules.Steady).awaits(1, rules.Moving)
}

func TestA15Nerve(t *testing.T) {
	// The target has Ne 4.
	for _, c := range []struct {
		damage int
		rolls  []int
		want   rules.Verdict
	}{
		{1, faces(5, 5), rules.Steady}, {1, faces(5, 6), rules.Wavers}, {1, boxcars, rules.Wavers}, {2, boxcars, rules.Routs},
		{11, faces(1, 2), rules.Routs}, {11, snakeEyes, rules.Steady},
	} {
		newDrill(t, "line regiment 20,10", "line regiment 20,20 | cannon 60,40").do("halt 1").
			do("shoot 1 2", hits(c.damage, 12, 5), all(c.damage, 4)).do("roll", c.rolls).shows(2, c.damage, c.want)
	}
}

func TestA16Wavering(t *testing.T) {
	d := newDrill(t, "line regiment 20,10", "line regiment 20,20 | line regiment 28,20").do("halt 1").
		do("shoot 1 2", hits(1, 12, 5), faces(4)).do("roll", boxcars).shows(2, 1, rules.Wavers)
	d.refuse("charge 2 1", rules.ErrWavering).refuse("double 2 1", rules.ErrWavering).do("advance 2 1").do("end").refuse("shoot 2 1", rules.ErrWavering)
	d.pass().shows(2, 1, rules.Steady).pass().do("charge 2 1")
}

func TestOddsAreThoseOfPlay(t *testing.T) {
	const trials = 6000
	dice := env.RandomDice(env.Seed{}.Rand())
	for text, d := range map[string]drill{
		"shoot 1 2":  newDrill(t, "cannon 20,10", "militia company 20,30; ne: 0").do("halt 1"),
		"shoot 1 3":  newDrill(t, "veteran company 20,10; zouaves: yes, at: 2, blast: D6", "officer 25,20 | militia company 20,20").do("halt 1"),
		"charge 1 2": newDrill(t, "line company 20,10; elite: yes, at: D6", "line company 20,20; skirmish: yes", "routs_on: 8", "wavers_on: 5"),
		"charge 2 3": newDrill(t, "line company 17,10 | officer 23,10", "line regiment 20,20", "rebels").do("charge 1 3"),
	} {
		var sums [3]float64
		target := len(d.State.Units) - 1
		for range trials {
			c := d.try()
			if err := c.Play(text, dice, nil); err != nil {
				t.Fatal(err)
			}
			for c.Phase == rules.TestingNerve || c.Phase == rules.Fighting {
				c.Step(0, dice, nil)
			}
			u := &c.State.Units[target]
			for k, figure := range [...]float32{float32(u.Damage), feature.Flag(u.Is(rules.Wavering)), feature.Flag(u.Place == rules.Routed)} {
				sums[k] += float64(figure) / trials
			}
		}
		for k, tolerance := range [...]float64{0.15, 0.025, 0.025} {
			if odds := d.Odds(text)[k]; math.Abs(odds.Value-sums[k]) > tolerance {
				t.Errorf("%s: the %s is given as %.3f, and is %.3f in play", text, odds.Label, odds.Value, sums[k])
			}
		}
	}
}
