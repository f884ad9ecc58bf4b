package blitzkrieg

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/sandtable/sandtable/env"
	"github.com/sandtable/sandtable/env/blitzkrieg/internal/rules"
	"github.com/sandtable/sandtable/env/kit/table"
)

func TestEveryPositionIsRestored(t *testing.T) {
	seeded(t, func(t *rapid.T) {
		scenario, rng := anyGame(t), rand.New(rand.NewPCG(rapid.Uint64().Draw(t, "play"), 0))
		s, restored := scenario.Start().(*state), scenario.Start().(*state)
		for s.ToPlay != env.Nobody {
			// Rare decisions are always tried, and the rest now and then.
			s.Step(rng.IntN(s.Menu()), env.RandomDice(rng), nil)
			if s.Ask != rules.AskIntercept && s.Ask != rules.AskDeal && s.Ask != rules.AskCapture && s.Ask < rules.AskTrap && rng.IntN(20) > 0 {
				continue
			}
			position, err := s.Position()
			if err = errors.Join(err, restored.Restore(position)); err != nil || restored.Hash() != s.Hash() || restored.Menu() != s.Menu() {
				t.Fatalf("%v: %s", err, position)
			}
		}
	})
}

// ambushed is a position as version 1 stores it, which every later release must read.
const ambushed = `{"version":1,"turn":2,"stage":"shooting","seat":1,"decision":"shoot","mover":1,"first":1,"favoured":0,"cup":[2,1],"morale":[4,2],
"edge":"west","drawn_objective":"none","objectives":[{"kind":"hold","owner":0,"at":[95,60]}],"markers":[{"at":[100,60],"blast":1}],
"detachments":[
{"id":"A1","status":"in play","order":"advance","hq":"A1.1","states":["has moved before"],"units":[{"place":"standing","at":[80,60],"damage_capacity":3}]},
{"id":"D1","status":"unseen","order":"advance","hq":"D1.1","under":"M1","units":[{"place":"away","damage_capacity":1},{"place":"away","damage_capacity":1},
 {"place":"away","damage_capacity":1},{"place":"away","damage_capacity":1}]},
{"id":"B1","status":"absent","order":"advance","hq":"B1.1","units":[{"place":"away","damage_capacity":3}]}]}`

func TestAStoredPositionGoesOn(t *testing.T) {
	r := newRig(t, "", heavy, rifles)
	if err := r.Restore([]byte(ambushed)); err != nil {
		t.Fatal(err)
	}
	r.play("reveal M1")
	same(t, "Blast markers from the marker", r.det("D1").Blast, 1)
	same(t, "Firepower dice", r.fire("shoot D1 A1").Dice, rules.ColumnA.Dice(3))
	same(t, "morale", r.Morale, [2]int{4, 2})
}

func TestAPositionOfVersion1KeepsItsFlakOrdersAndMines(t *testing.T) {
	r := newRig(t, "", fourOf("flak tank"), rifles)
	text := strings.NewReplacer(`"order":"advance","hq":"A1.1"`, `"order":"flak","hq":"A1.1"`,
		`"markers"`, `"works":[{"kind":"minefield","at":[80,60],"bearing":0,"length":15}],"markers"`,
		`"damage_capacity":3}]},`, `"damage_capacity":1,"states":["mined"]},{"place":"lost"},{"place":"lost"},{"place":"lost"}]},`).Replace(ambushed)
	if err := r.Restore([]byte(text)); err != nil {
		t.Fatal(err)
	}
	same(t, "on Flak orders, and the mines met", fmt.Sprint(r.MansFlak(0), len(r.Mined)), "true 1")
}

func TestADamagedPositionNamesItsFault(t *testing.T) {
	for _, c := range [][3]string{
		{`"shooting"`, `"lunch"`, `"lunch" is no stage`},
		{`"shoot"`, `"deal"`, "the dice do not fit"},
		{`"shoot"`, `"retreat"`, `"retreat" cannot come up`},
		{`[2,1]`, `[0,0]`, "the cup"},
		{`"M1"`, `"M2"`, `cannot be "M2"`},
		{`[80,60]`, `[800,60]`, "x is 800"},
		{`"in play"`, `"reserves"`, `A1.1 cannot be "standing"`},
		{`"standing"`, `"aboard"`, `A1.1 cannot be "aboard"`},
		{`"absent"`, `"due"`, `B1 cannot be "due"`},
		{`"hold"`, `"cleanse"`, "Attacker cannot have"},
	} {
		err := newRig(t, "", heavy, rifles).Restore([]byte(strings.Replace(ambushed, c[0], c[1], 1)))
		if err == nil || !strings.Contains(err.Error(), c[2]) {
			t.Errorf("with %s: %v", c[1], err)
		}
	}
}

func (r *rig) correct(text string) {
	r.t.Helper()
	if err := r.Correct(text, nil); err != nil {
		r.t.Fatalf("%q: %v", text, err)
	}
}

func TestCorrectionsRefuseOnlyWhatCannotBe(t *testing.T) {
	r := skirmish(t, "{kind: building, at: [60, 60], size: [10, 10]}", heavy, list(rifles, rifles))
	r.file("A1", 20, 20).file("D1", 100, 20).conceal("D2", 120, 60).in(rules.Moving, rules.Attacker)
	r.correct("place a1.1 150,100 90")
	same(t, "the engine", []any{r.unit("A1", 1).At, int(r.unit("A1", 1).Facing), r.unit("A1", 1).Spent}, []any{pt(150, 100), 90, table.Length(0)})
	r.correct("place D1.2 60,60")
	same(t, "Armour in the building", r.Armour(r.index("D1", 2)), 4)
	r.correct("place M1 120.5,60")
	same(t, "the marker", r.Markers[0].At, pt(120.5, 60))
	for _, text := range []string{"place A1.1 57,57", "place A1.1 100,21", "place M1 100,20", "place D1.1 181,20", "place D2.1 10,10", "place M2 10,10"} {
		if _, ok := errors.AsType[*env.Refusal](r.Correct(text, nil)); !ok {
			t.Errorf("%q is accepted", text)
		}
	}
}

func TestACorrectionMayUndoAFight(t *testing.T) {
	r := skirmish(t, "", heavy, rifles).file("A1", 20, 20).file("D1", 30, 20).in(rules.Firefights, rules.Attacker)
	r.refuses("C2", "pass")
	r.correct("place A1.1 90,90")
	same(t, "the menu", r.menuTexts(), []string{"pass"})
	r.allows("pass")
}

func TestHarmNamesWhoDidIt(t *testing.T) {
	r := skirmish(t, "", list(rifles, tanks), list(rifles, heavy)).file("A2", 20, 20).file("D1", 50, 20).file("D2", 50, 50)
	same(t, "the tanks", r.Units()[1], env.Unit{Name: "t", Points: 157})
	for target, want := range map[string]env.Harm{"D1": {By: 1, On: 2, Share: 0.25}, "D2": {By: 1, On: 3, Share: 0.25}} {
		s, log := r.in(rules.Shooting, rules.Attacker).Clone(), new(env.Log)
		// One die hits, and no critical follows.
		if err := s.Play("shoot A2 "+target, &env.FixedDice{Rolls: append([]int{6}, times(20, 1)...)}, log); err != nil {
			t.Fatal(err)
		}
		same(t, "the harm to "+target, log.Harm, []env.Harm{want})
	}
}
