package battle

import (
	"slices"
	"strings"
	"testing"

	"github.com/sandtable/sandtable/env"
)

// storedPosition is as the first release wrote it, and must never be edited.
const storedPosition = `{"version":1,"phase":"acting","round":3,"seat":1,"first":0,
	"sides":[{"start":"c3","ready":true,"reserve":{"Rocketeer":1},"may_hold":["Rocketeer"]},{"start":"r18","ready":true}],
	"units":[{"seat":0,"card":"Rifleman","hp":5,"aboard":2},{"seat":0,"card":"Jeep","hp":20,"square":"e5"},
		{"seat":1,"card":"MG team","hp":12,"square":"h5","moved":true},{"seat":1,"card":"Jet","hp":7},{"seat":1,"card":"Tank","hp":0}]}`

func TestAStoredPositionGoesOn(t *testing.T) {
	g := newGame(t, testScenario("j10"))
	if err := g.Restore([]byte(storedPosition)); err != nil {
		t.Fatal(err)
	}
	g.shows("1 in 2 5", "2 e5 20", "3 h5 12", "4 off the map 7", "5 disabled 0")
	g.refuses("B4", "3 move h6")
	g.play("3 attack 2", 6, 6, 1, 1)
	g.playAll("end", "deploy rocketeer at c3")
	g.shows("2 e5 16", "6 c3 12")
}

func TestADamagedPositionIsRefused(t *testing.T) {
	for _, damage := range [][2]string{
		{`"acting"`, `"resting"`}, {`"round":3`, `"round":31`}, {`"first":0`, `"first":-1`}, {`"r18"`, `"c3"`}, {`"r18"`, `"d4"`},
		{`"Rocketeer":1`, `"Rocketeer":9`}, {`["Rocketeer"]`, `[]`}, {`"Jeep"`, `"Lorry"`}, {`"hp":5`, `"hp":13`},
		{`"aboard":2`, `"aboard":3`}, {`"aboard":2`, `"aboard":6`}, {`"h5"`, `"e5"`}, {`"h5"`, `"j10"`}, {`"h5"`, `"z5"`},
		{`"hp":7`, `"hp":7,"square":"a1"`}, {`"hp":0`, `"hp":1`}, {`"hp":7`, `"hp":7,"moved":true`},
		{`"hp":7`, `"hp":7,"berth":"a1"`}, {`"hp":20`, `"hp":20,"free_attacks":2`}, {`"Jet"`, `"Transport plane"`},
	} {
		if newGame(t, testScenario("j10")).Restore([]byte(strings.Replace(storedPosition, damage[0], damage[1], 1))) == nil {
			t.Errorf("%s for %s is accepted", damage[1], damage[0])
		}
	}
}

func TestAPositionKeepsBerthsAndFreeAttacks(t *testing.T) {
	const blue, red = "transport-plane, rifleman in 1, jet, rifleman at a1", "mg-team at j10"
	g, restored := position(t, "", blue, red), position(t, "", blue, red)
	g.play("1 fly a8 t8", 1, 1)
	kept, err := g.Position()
	if err == nil {
		err = restored.Restore(kept)
	}
	if err != nil {
		t.Fatal(err)
	}
	restored.playAll("3 fly a8 t8", "end", "end", "2 leave s8")
}

func TestCorrections(t *testing.T) {
	g := position(t, "j10", "jeep at a1, rifleman in 1, helicopter at b1", "rifleman at t20")
	for _, text := range []string{"place 1 9.5,9.5", "place 1 1.5,0.5", "place 1 20.5,3.5", "place 1 -0.5,3.5", "place 2 5.5,5.5", "place 5 5.5,5.5"} {
		if g.Correct(text, nil) == nil {
			t.Errorf("%q is accepted", text)
		}
	}
	for _, text := range []string{"place 1 0.5,0.5", "place 1 15.5,2.5 90", "place 3 9.5,9.5", "place 4 0.1,19.9"} {
		if err := g.Correct(text, nil); err != nil {
			t.Errorf("%q: %v", text, err)
		}
	}
	g.shows("1 p3 20", "2 in 1 12", "3 j10 25", "4 a20 12")
	g.play("1 move p4") // A correction is no move.
}

func TestHarmIsToldForPassengersToo(t *testing.T) {
	g := position(t, "", "mg-team at a1, mg-team at a2", "helicopter at c1, rifleman in 3, rifleman at t20")
	log, dice := new(env.Log), &env.FixedDice{Rolls: []int{6, 6, 6, 6, 6, 6, 6, 6}}
	for _, action := range []string{"1 attack 3", "2 attack 3"} {
		if err := g.Play(action, dice, log); err != nil {
			t.Fatal(err)
		}
	}
	want := []env.Harm{{By: 0, On: 2, Share: 14.0 / 25}, {By: 1, On: 2, Share: 11.0 / 25}, {By: 1, On: 3, Share: 1}}
	if !slices.Equal(log.Harm, want) || g.Units()[2] != (env.Unit{Seat: 1, Name: "Helicopter", Points: 260}) {
		t.Errorf("the harm is %v among %v, want %v", log.Harm, g.Units(), want)
	}
}

func TestReasons(t *testing.T) {
	g := position(t, "", "mg-team at a1", "rifleman at g1")
	says := func(action string, want ...string) {
		t.Helper()
		for entry := range g.Menu() {
			if g.Text(entry) == action && slices.Equal(g.Reasons(entry), want) {
				return
			}
			t.Log(g.Text(entry), g.Reasons(entry))
		}
		t.Errorf("want %q for %q", want, action)
	}
	// 26 throws of 36 hit, and 6 of 36 then do 12 damage.
	says("1 attack 2", "12% to disable Rifleman 2 and win", "can still move afterwards")
	g.play("1 attack 2", 1, 1)
	says("1 hold", "only Rifleman 2 can get a shot at it, for 4.7 expected damage")
}
