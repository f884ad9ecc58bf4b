package acw

import (
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/sandtable/sandtable/env"
	"github.com/sandtable/sandtable/env/acw/internal/rules"
)

// stored is a position as the first release wrote it.
const stored = `{"version":1,"phase":"move","seat":0,"first":0,"turn":2,"units":[` +
	`{"place":"table","centre":[20,10],"facing":90,"order":"charge","states":["charging","poised"],` +
	`"charge":{"target":3,"side":"front","approach":0,"onward":7,"formed":{"centre":[20,17],"facing":90}}},` +
	`{"place":"reserve"},{"place":"table","centre":[20,20],"facing":270,"damage":3,"states":["was_charged","attacked"]},` +
	`{"place":"table","centre":[40,20],"facing":90,"states":["risen"]}],"risen":[4]}`

func storedDrill(t *testing.T) drill {
	d, _ := rollOffDrill(t, "zombie regiment | zombie company", "line regiment | line brigade")
	return d
}

func TestAStoredPositionPlaysOn(t *testing.T) {
	d := storedDrill(t)
	if err := d.Restore([]byte(stored)); err != nil {
		t.Fatal(err)
	}
	if text, _ := d.Position(); string(text) != stored || d.Taken != [2]int{125, 0} {
		t.Errorf("it scores %v, and is written as %s", d.Taken, text)
	}
	d.do("halt zombie4").at(1, "20,17 90").do("fight 3", all(18, 1), boxcars).awaits(0, rules.Regrouping)
}

func TestADamagedPositionIsRefused(t *testing.T) {
	for from, to := range map[string]string{
		`"move"`: `"shoot"`, `"turn":2`: `"turn":9`, `"target":3`: `"target":2`, `[40,20]`: `[21,20]`, `"risen":[4]`: `"risen":[2]`,
		`"reserve"`: `"undeployed"`, `"attacked"`: `"fired"`, `"damage":3`: `"damage":-3`, `"seat":0`: `"seat":1`,
	} {
		if storedDrill(t).Restore([]byte(strings.Replace(stored, from, to, 1))) == nil {
			t.Errorf("%s in place of %s is accepted", to, from)
		}
	}
}

func TestCorrections(t *testing.T) {
	d := newDrill(t, "line regiment 20,10 | officer 40,10", "line regiment 20,20", "terrain: {kind: pond, at: [60, 20], size: [4, 4]}")
	correct := func(text string, want *env.Refusal) {
		t.Helper()
		if err := d.Correct(text, nil); (err == nil) != (want == nil) || err != nil && err.Error() != want.Error() {
			t.Errorf("%s: got %v, want %v", text, err, want)
		}
	}
	correct("place line1 1,10", rules.ErrOffTable)
	correct("place line1 21,19", rules.ErrOverlap)
	correct("place line1 60,20", rules.ErrImpassable)
	correct("place Officer2 22.6,20 45", rules.ErrOverlap)
	correct("place officer2 22.6,20", nil)
	correct("place 2 40,10 45", nil)
	d.at(2, "40,10 45").do("charge 1 3")
	correct("place line3 20,21", rules.ErrChargeWaits)
	correct("place officer2 20,14", rules.ErrChargersWay)
	d.do("end")
	correct("place line1 20.5,17", nil)
	d.at(1, "20.5,17 90").awaits(0, rules.Fighting)
}

func TestReasons(t *testing.T) {
	for _, c := range []struct {
		d            drill
		action, want string
	}{
		{newDrill(t, "line regiment 20,10", "line regiment 20,20 0"), "charge line1 line2", "2 times the dice against its flank"},
		{newDrill(t, "line regiment 20,10", "line regiment 20,20"), "halt line1", "2.0 expected damage to Line 2 this turn"},
		{newDrill(t, "line regiment 20,10", "zombie brigade 20,22"), "back line1 2.5", "out of the way of a charge"},
		{newDrill(t, "line regiment 20,10", "cannon 60,40", "objectives: [{at: [20, 22], points: 9}]"), "double line1 10", "takes the objective worth 9"},
		{newDrill(t, "line regiment 20,10 | officer 20,5", "cannon 60,40"), "halt line1", "inspired, so it tests again if it routs"},
		{newDrill(t, "line regiment 20,10", "line regiment 20,20").do("end"), "shoot line1 line2", "no penalty to hit"},
	} {
		var got []string
		for entry := range c.d.Menu() {
			if len(c.d.Reasons(entry)) == 0 {
				t.Errorf("%s has no reason", c.d.Text(entry))
			}
			if c.d.Text(entry) == c.action {
				got = c.d.Reasons(entry)
			}
		}
		if !slices.Contains(got, c.want) {
			t.Errorf("%s: %q lacks %q", c.action, got, c.want)
		}
	}
}

func TestARoutIsCreditedInFull(t *testing.T) {
	d := newDrill(t, "line regiment 20,10", "zombie regiment 20,20; ne: 0 | zombie company 60,40").do("end")
	log := new(env.Log)
	play := func(text string, rolls ...[]int) {
		t.Helper()
		if err := d.Play(text, &env.FixedDice{Rolls: slices.Concat(rolls...)}, log); err != nil {
			t.Fatal(err)
		}
	}
	play("shoot 1 2", hits(1, 12, 5), faces(6))
	play("roll", snakeEyes)
	play("charge 2 1")
	play("end")
	play("fight 1", hits(7, 18, 4), all(7, 4), boxcars)
	want := []env.Harm{{By: 0, On: 1, Share: 0.25}, {By: 1, On: 0, Share: 0.5}, {By: 1, On: 0, Share: 0.5}}
	if !slices.EqualFunc(log.Harm, want, func(a, b env.Harm) bool { return a.By == b.By && a.On == b.On && math.Abs(a.Share-b.Share) < 1e-9 }) {
		t.Errorf("the harm is %v, want %v", log.Harm, want)
	}
	if units := d.Units(); len(units) != 4 || units[3] != (env.Unit{Seat: 1, Name: "risen zombie company"}) || d.RosterIndex(0) != 3 {
		t.Errorf("the units are %v", units)
	}
}
