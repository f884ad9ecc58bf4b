package acw

import (
	"testing"

	"github.com/sandtable/sandtable/env/acw/internal/rules"
)

func TestA13Melee(t *testing.T) {
	for target, dice := range map[string]int{
		"line regiment 20,20": 12, "line regiment 20,20 0": 24, "line regiment 20,20 90": 36,
		"cannon 20,20": 36, "cannon 20,20 180": 36, "officer 20,20 90": 12, "officer 20,20 0": 12,
	} {
		newDrill(t, "line regiment 20,10", target).do("charge 1 2").
			do("fight 2", hits(4, dice, 4), hits(3, 4, 4), snakeEyes).shows(2, 3, rules.Steady).shows(1, 0, rules.Steady)
	}
	newDrill(t, "cavalry troop 20,10", "line regiment 20,20").do("charge 1 2").
		do("fight 2", all(7, 4), hits(5, 7, 3), snakeEyes).shows(2, 5, rules.Steady)
	newDrill(t, "cavalry troop 20,10; crushing: 4", "line regiment 20,20").do("charge 1 2").
		do("fight 2", all(7, 4), hits(5, 7, 2), snakeEyes).shows(2, 7, rules.Steady)
}

func TestA13CombatsAreFoughtInThePlayersOrder(t *testing.T) {
	newDrill(t, "line company 17,10 | line company 23,10 | line regiment 40,10", "line regiment 20,20 | line regiment 40,20").
		do("charge 1 4").do("charge 2 4").do("charge 3 5").refuse("fight 1", rules.ErrNoCombat).
		do("fight 5", all(12, 1), snakeEyes).refuse("fight 5", rules.ErrNoCombat).
		do("fight 4", hits(1, 10, 4), faces(4), hits(2, 10, 4), faces(4, 4), faces(3, 4)).shows(4, 3, rules.Steady).awaits(1, rules.Moving)
}

func TestA14RegroupAfterARout(t *testing.T) {
	win := func(others string) drill {
		return newDrill(t, "line regiment 20,10", "line company 20,20 | "+others).do("charge 1 2").
			do("fight 2", all(12, 1), boxcars).shows(2, 0, rules.Routs).awaits(0, rules.Regrouping).at(1, "20,17.75 90")
	}
	d := win("cannon 60,40")
	d.try().do("stay 1").at(1, "20,17.75 90").awaits(1, rules.Moving)
	d.try().do("pursue 1", faces(6)).at(1, "20,23.75 90")
	d.try().do("retire 1", faces(3)).at(1, "20,14.75 90")
	win("cannon 20,24").do("pursue 1", faces(6)).at(1, "20,20.5 90")
}

func TestA14ChargersAbreastMayRetire(t *testing.T) {
	newDrill(t, "line regiment 17,10 | line regiment 23,10", "line regiment 20,20; ne: 1 | cannon 60,40").
		do("charge 1 3").do("charge 2 3").do("fight 3", all(24, 1), boxcars).
		do("retire 1", faces(2)).at(1, "18,15 90").do("retire 2", faces(2))
}

func TestA14OtherwiseTheUnitsSeparate(t *testing.T) {
	newDrill(t, "line regiment 20,10", "line regiment 20,20").do("charge 1 2").do("fight 2", all(12, 1), faces(3, 4)).
		at(1, "20,16 90").at(2, "20,20 270").awaits(1, rules.Moving)
	newDrill(t, "line regiment 17,10 | line regiment 23,10", "line regiment 20,20").do("charge 1 3").do("charge 2 3").
		do("fight 3", all(24, 1), snakeEyes).at(1, "17,16 90").at(2, "22,16 90")
	// With the table's edge behind the charger, the target must give way.
	d := newDrill(t, "line brigade 6,1.5", "line brigade 6,4.5", "table: [12, 48]").do("charge 1 2")
	d.do("fight 2", all(22, 1), snakeEyes).at(1, "6,1.5 90").at(2, "6,5.5 270")
}

func TestA17RebelYell(t *testing.T) {
	melee := func(target string, options ...string) drill {
		return newDrill(t, "line regiment 20,10", target+" 20,20; ne: 4 | "+target+" 60,40", options...).
			do("charge 1 2").do("fight 2", hits(1, 12, 4), faces(4), boxcars)
	}
	melee("line regiment").shows(2, 1, rules.Wavers)
	melee("line regiment", "rebels").shows(2, 1, rules.Routs)
	melee("zombie regiment", "rebels").shows(2, 1, rules.Steady)
	newDrill(t, "line regiment 20,10", "line regiment 20,20", "rebels").do("halt 1").
		do("shoot 1 2", hits(1, 12, 5), faces(4)).do("roll", boxcars).shows(2, 1, rules.Wavers)
}

func TestA18TheDeadRise(t *testing.T) {
	for fallen, want := range map[string]string{
		"line brigade": "zombie regiment", "line regiment": "zombie company", "cavalry regiment": "zombie company",
		"line company": "zombie company", "cavalry troop": "zombie company",
	} {
		d := newDrill(t, "zombie company 20,12", fallen+" 20,20; ne: 0 | line regiment 20,32").do("charge 1 2").
			do("fight 2", hits(1, 10, 4), faces(4), boxcars)
		points, u := d.Taken[0], &d.State.Units[1]
		d.do("stay 1")
		d.at(2, "20,20 90").shows(2, 0, rules.Steady).awaits(1, rules.Moving)
		if u.Card.Title() != want || u.Seat != 0 || points == 0 || u.Nearer(d.State.Units[0].Block, rules.Apart) {
			t.Errorf("a %s scores %d and rises as a %s of seat %d at %v", fallen, points, u.Card.Title(), u.Seat, u.Centre)
		}
		d.try().pass().do("charge zombie2 line3")
		d.do("charge line3 zombie2").do("fight 2", all(12, 4), all(12, 6), boxcars).shows(2, 12, rules.Routs)
		if d.Taken[1] != 0 {
			t.Errorf("the risen are worth %d points", d.Taken[1])
		}
	}
	newDrill(t, "line regiment 20,12", "line regiment 20,20; ne: 0 | cannon 60,40").do("charge 1 2").do("fight 2", all(12, 1), boxcars).shows(2, 0, rules.Routs)
}

func TestA18TheSmallestLeaveACompanyInTheNearestClearPlace(t *testing.T) {
	newDrill(t, "zombie company 20,12", "cannon 20,20 | cannon 60,40").do("charge 1 2").
		do("fight 2", all(30, 1), boxcars).do("stay 1").at(2, "20,20 90").shows(2, 0, rules.Steady)
	// A company is deeper than the officer, so it would stand on the charger.
	d := newDrill(t, "zombie company 20,12", "officer 20,20; ne: 0 | cannon 60,40").do("charge 1 2").
		do("fight 2", all(10, 1), boxcars, boxcars).do("stay 1").at(1, "20,18.75 90").at(2, "20,21.25 90")
	if u := &d.State.Units[1]; u.Card.Title() != "zombie company" || u.Seat != 0 {
		t.Errorf("an officer rises as a %s of seat %d", u.Card.Title(), u.Seat)
	}
}

func TestA18WithNoRoomTheRisenJoinTheReserves(t *testing.T) {
	const ponds = "terrain: [{kind: pond, at: [12, 20], size: [11, 15]}, {kind: pond, at: [28, 20], size: [11, 15]}, " +
		"{kind: pond, at: [20, 25], size: [5, 8]}, {kind: pond, at: [20, 14.5], size: [5, 5]}]"
	d := newDrill(t, "zombie company 20,18", "officer 20,20; ne: 0 | cannon 60,40 90", ponds).do("charge 1 2").
		do("fight 2", all(10, 1), boxcars, boxcars).do("stay 1")
	if u := &d.State.Units[1]; u.Place != rules.InReserve || u.Seat != 0 {
		t.Fatalf("the risen are at %v (%v), for seat %d", u.Centre, u.Place, u.Seat)
	}
	text, _ := d.Position()
	if err := d.Restore(text); err != nil {
		t.Fatal(err)
	}
	d.pass().do("roll", faces(5)).do("rise zombie2 50,10").at(2, "50,10 90")
}

func TestA19UpToHalfMayBeHeldBack(t *testing.T) {
	d, _ := rollOffDrill(t, "zombie regiment | zombie regiment | zombie regiment | zombie regiment", "officer")
	d.do("roll", faces(6, 1)).do("first").do("reserve 1").refuse("reserve 5", rules.ErrLiving).do("deploy 5 9,40").
		do("reserve 2").refuse("reserve 3", rules.ErrReserveFull)
}

func TestA19ReservesRise(t *testing.T) {
	d := newDrill(t, "zombie regiment | zombie regiment | zombie regiment 60,5", "line regiment 20,25").awaits(0, rules.Summoning).
		do("roll", faces(4, 5)).refuse("rise 1 9,9", rules.ErrNotSummoned).refuse("halt 2", rules.ErrAbsent).
		refuse("rise 2 40,22.51", rules.ErrOwnHalf).refuse("rise 2 20,16.01", rules.ErrEnemyNear).refuse("rise 2 60,8", rules.ErrCrowded)
	d.try().do("wait 2").do("halt 3").pass().do("roll", faces(1, 1))
	d.do("rise 2 20,16").at(2, "20,16 90").refuse("charge 2 4", rules.ErrJustArrived).do("advance 2 1").
		pass().pass().do("roll", faces(1)).do("charge 2 4")
}

func TestA20Shambling(t *testing.T) {
	newDrill(t, "zombie company 20,10", "line company 20,21.5").refuse("double 1 1", rules.ErrShambling).do("charge 1 2").at(1, "20,20 90")
	// The target has Ne 2.
	for damage, want := range map[int]rules.Verdict{1: rules.Steady, 2: rules.Steady, 3: rules.Routs} {
		newDrill(t, "line regiment 20,10", "zombie company 20,20 | zombie company 60,40").do("halt 1").
			do("shoot 1 2", hits(damage, 12, 5), all(damage, 3)).do("roll", faces(4, 5)).shows(2, damage, want)
	}
}
