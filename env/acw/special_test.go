package acw

import (
	"strings"
	"testing"

	"github.com/sandtable/sandtable/env/acw/internal/rules"
)

func TestA21SkirmishOrder(t *testing.T) {
	d := newDrill(t, "line company 20,10", "line company 20,20; skirmish: yes")
	d.try().do("halt 1").do("shoot 1 2", hits(2, 10, 6), all(2, 4)).shows(2, 2, rules.Steady)
	d.do("charge 1 2").do("fight 2", hits(2, 10, 3), all(2, 4), snakeEyes).shows(2, 2, rules.Steady)
	// Their own rolls are as ever, and a 1 still misses them.
	newDrill(t, "line company 20,10; skirmish: yes", "line company 20,20").do("halt 1").
		do("shoot 1 2", hits(1, 10, 5), faces(4)).shows(2, 1, rules.Steady)
	newDrill(t, "line company 20,10; me: 2", "line company 20,20; skirmish: yes").do("charge 1 2").
		do("fight 2", hits(1, 10, 2), faces(4), snakeEyes).shows(2, 1, rules.Steady)
}

func TestA22Zouaves(t *testing.T) {
	d := newDrill(t, "veteran company 20,10; zouaves: yes", "line regiment 20,20")
	if points := d.State.Units[0].Points(); points != 80 {
		t.Errorf("a Zouave company costs %d", points)
	}
	d.try().do("halt 1").do("shoot 1 2", hits(3, 10, 5), faces(5), all(4, 4)).shows(2, 4, rules.Steady)
	d.try().do("halt 1").do("shoot 1 2", all(10, 5), all(10, 1)).shows(2, 0, rules.Steady)
	d.do("charge 1 2").do("fight 2", hits(3, 10, 5), faces(4), all(3, 4), snakeEyes).shows(2, 3, rules.Steady)

	_, err := loadText("armies: {pool: [{name: a, allegiance: confederate, units: [{type: veteran, size: company, zouaves: yes}]}]}")
	if err == nil || !strings.Contains(err.Error(), "only Union veterans") {
		t.Errorf("Confederate Zouaves give %v", err)
	}
}

func TestA23Inspiring(t *testing.T) {
	// With 3 damage and Ne 4, a roll of 11 totals 10. The shooter's own officer is of no help to it.
	shaken := func(friends string, options ...string) drill {
		return newDrill(t, "line regiment 20,10 | officer 15,20 180", "line regiment 20,20 | "+friends, options...).
			do("end").do("shoot 1 3", hits(3, 12, 5), all(3, 4))
	}
	for _, officers := range []string{"officer 27.5,20", "officer 28.5,20", "officer 28.5,20 | officer 20,25"} {
		shaken(officers).do("roll", faces(5, 6), faces(4, 5)).shows(3, 3, rules.Wavers)
		shaken(officers).do("roll", faces(5, 6), faces(5, 6)).shows(3, 3, rules.Routs)
		shaken(officers).do("roll", faces(4, 5)).shows(3, 3, rules.Wavers)
	}
	shaken("officer 28.51,20").do("roll", faces(5, 6)).shows(3, 3, rules.Routs)
	shaken("officer 29.5,20").do("roll", faces(5, 6)).shows(3, 3, rules.Routs)
	shaken("officer 29.5,20", "inspiring_range: 7").do("roll", faces(5, 6), snakeEyes).shows(3, 3, rules.Steady)
	newDrill(t, "line regiment 20,10", "officer 20,20 | cannon 60,40").do("end").
		do("shoot 1 2", hits(1, 12, 5), faces(4)).do("roll", boxcars, faces(1, 2)).shows(2, 1, rules.Steady)
}

func TestA24Blast(t *testing.T) {
	d := newDrill(t, "cannon 20,10", "veteran company 20,30; de: 6").do("halt 1")
	d.try().do("shoot 1 2", faces(4)).shows(2, 0, rules.Steady)
	d.do("shoot 1 2", faces(5), faces(3, 4), hits(5, 7, 2)).shows(2, 5, rules.Steady)
	// It is rolled afresh for each hit, and has no part in melee.
	d = newDrill(t, "line company 20,10; at: 2, blast: D6", "line regiment 20,20")
	d.try().do("halt 1").do("shoot 1 2", all(2, 5), faces(1, 3), all(4, 4)).shows(2, 4, rules.Steady)
	d.do("charge 1 2").do("fight 2", all(2, 4), all(2, 4), snakeEyes).shows(2, 2, rules.Steady)
}

func TestA24ACannonWithItsOwnAttacksHasNoBlast(t *testing.T) {
	newDrill(t, "cannon 20,10; at: 2D6, piercing: 3", "veteran company 20,30").do("halt 1").
		do("shoot 1 2", faces(2, 3), hits(3, 5, 5), hits(2, 3, 2)).shows(2, 2, rules.Steady)
}

func TestA25Reload(t *testing.T) {
	d := newDrill(t, "cannon 20,10 | line company 30,10", "line regiment 25,30")
	for _, order := range []string{"face 1 right 10", "advance 1 1", "back 1 1"} {
		d.try().do(order).do("end").refuse("shoot 1 3", rules.ErrReload)
	}
	d.do("end").do("shoot 1 3", faces(1))
}

func TestA26ACannonOnAHillFiresOverFriends(t *testing.T) {
	const south, north = "cannon 20,8 | line regiment 20,16", "line regiment 20,30"
	newDrill(t, south, north).do("end").refuse("shoot 1 3", rules.ErrShotSight)
	newDrill(t, south, north, "terrain: {kind: hill, at: [20, 8], size: [8, 6]}").do("end").
		do("shoot 1 3", faces(5), snakeEyes, all(2, 1)).shows(3, 2, rules.Steady)
}

func TestA26Hills(t *testing.T) {
	// The champion is at 20,11.5, and the target's front runs from 18 to 22 at 21.5.
	const (
		underViewer = "{kind: hill, at: [20, 10], size: [8, 6]}, "
		underTarget = "{kind: hill, at: [20, 23], size: [8, 8]}, "
		between     = "{kind: hill, at: [20, 16], size: [9, 3]}"
		halfBetween = "{kind: hill, at: [15, 16], size: [10, 1]}"
		fence       = "{kind: fence, at: [20, 20], size: [9, 0.5]}"
		// The house hides three lines, and the corner of the field holds two others.
		houseAndField = "{kind: building, at: [15, 16], size: [9.7, 1]}, {kind: field, at: [24, 23], size: [6, 6]}"
	)
	for terrain, want := range map[string]rules.Sight{
		between:                     rules.Unseen,
		halfBetween:                 rules.Covered,
		underViewer:                 rules.Plain,
		underTarget:                 rules.Plain,
		underViewer + between:       rules.Unseen,
		underViewer + halfBetween:   rules.Plain,
		underViewer + fence:         rules.Plain,
		underTarget + fence:         rules.Covered,
		houseAndField:               rules.Covered,
		underViewer + houseAndField: rules.Plain,
		underViewer + "{kind: field, at: [20, 23], size: [8, 8]}":    rules.Covered,
		underViewer + "{kind: wood, at: [20, 16], size: [9, 3]}":     rules.Unseen,
		underViewer + "{kind: building, at: [20, 16], size: [9, 3]}": rules.Unseen,
	} {
		if got := newDrill(t, "line regiment 20,10", "line regiment 20,23", "terrain: ["+terrain+"]").Look(0, 1); got != want {
			t.Errorf("%s: the sight is %d, want %d", terrain, got, want)
		}
	}
	d := newDrill(t, "line regiment 20,10", "line regiment 20,23 | line brigade 20,16", "terrain: ["+underTarget+"]")
	if got := d.Look(0, 1); got != rules.Plain {
		t.Errorf("past a brigade, the sight of a unit on a hill is %d", got)
	}
	newDrill(t, "line regiment 20,10", "officer 60,40", "terrain: "+between).do("double 1 10").at(1, "20,20 90")
}
