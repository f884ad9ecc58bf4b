package blitzkrieg

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/sandtable/sandtable/env/blitzkrieg/internal/rules"
)

func TestMistakesNameTheirLine(t *testing.T) {
	own := func(profile string) string {
		return fourOf("x") + "|units: {name: x, points: 5, armour: 4, " + profile + "}"
	}
	for _, c := range []struct{ options, attackers, want string }{
		{"tabel: [100, 100]", rifles, `s.yaml:2: unknown key "tabel"; did you mean "table"?`},
		{"table: [60, 120]", rifles, "s.yaml:2: table: each side is from 90 to 240 cm"},
		{"trench: lots", rifles, "s.yaml:2: trench: expected a length such as 30"},
		{"terrain: {kind: wods, at: [9, 9], size: [5, 5]}", rifles, `did you mean "woods"?`},
		{"terrain: {kind: building, corners: [[0, 0], [180, 0], [180, 120], [0, 120]]}", tanks, "s.yaml:4: t cannot deploy"},
		{"", planes, "s.yaml:4: an army of flyers alone cannot deploy"},
		{"", fourOf("batle tank"), `s.yaml:4: unknown unit "batle tank"; did you mean "battle tank"?`},
		{"", "{name: x, main: 3 carrier}", `s.yaml:4: "hq" is missing`},
		{"", "{name: x, hq: carrier, main: 2 carrier}", "3 to 9 main units, not 2"},
		{"", "{name: x, hq: carrier, main: 999999999 carrier}", "from 1 to 9 units"},
		{"", "{name: x, hq: carrier, main: 3 carrier, support: 4 carrier}", "4 units are more than the 3 main ones"},
		{"", "{name: x, hq: carrier, main: [2 carrier, super-heavy tank]}", `C1: a detachment is`},
		{"", "{name: x, main: 3 super-heavy tank}", "alone or in twos"},
		{"", list(rifles, "{name: x, main: fighter-bomber}"), "twos or threes"},
		{"", own("type: vehicle"), "needs a speed"},
		{"", own("type: infantry, speed: 10, abilities: stuborn"), `did you mean "stubborn"?`},
		{"", own("type: infantry, speed: 10, transport: 2"), "only a vehicle carries"},
		{"", own("type: infantry, speed: 10, weapons: {range: 30}"), "a weapon needs"},
	} {
		if _, err := loadText(scenarioOf(c.options, c.attackers, rifles)); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%s%s: got %v, want %s", c.options, c.attackers, err, c.want)
		}
	}
}

func TestFilesMayBeWrittenAsPlayersWriteThem(t *testing.T) {
	clean := newRig(t, "table: [180, 120]\nwire: 25.4\nterrain: {kind: woods, at: [50, 25.4], size: [15, 20]}", company, rifles)
	loose := newRig(t, "Table: [180cm, 1200 mm]\r\nWIRE: 10\"\r\nterrain: {kind: Woods, at: [50 cm, 10 in], size: [150mm, 20cm]}",
		"{name: c, HQ: Line Infantry, main: [7 x line-infantry, LINE INFANTRY]}", rifles)
	same(t, "table and terrain", loose.Landscape, clean.Landscape)
	same(t, "wire", loose.Wire, clean.Wire)
	same(t, "detachments", loose.Rosters, clean.Rosters)
}

func TestWhatIsLoadedCanBeLoadedAgainOnceDrawn(t *testing.T) {
	var units []string
	for i := range 200 {
		units = append(units, fmt.Sprintf("{name: u%d, type: vehicle, points: 1, speed: 10, armour: 3}", i))
	}
	specks := list(slices.Repeat([]string{"{kind: woods, at: [1, 1], size: [1, 1], mirrored: true}"}, 250)...)
	for _, text := range []string{
		scenarioOf("", rifles+"|units: ["+list(units...)+"]", rifles),
		scenarioOf("random_terrain: woods\nterrain: ["+specks+"]", rifles, rifles),
	} {
		scenario, err := loadText(text)
		if err != nil {
			same(t, "a refusal that names the limit: "+err.Error(), strings.Contains(err.Error(), "at most"), true)
			continue
		}
		written, _ := scenario.Draw(rand.New(rand.NewPCG(1, 1))).MarshalJSON()
		if _, err := loadText(string(written)); err != nil {
			t.Error(err)
		}
	}
}

func TestC15AbilitiesChangeACard(t *testing.T) {
	r := newRig(t, "", "{name: x, hq: a, main: [b, c, d]}|units: ["+
		"{name: a, type: infantry, points: 1, speed: 10, armour: 3, assault: 3, weapons: {range: 30, firepower: 1}, abilities: assault},"+
		"{name: b, type: infantry, points: 1, speed: 10, armour: 3, abilities: cavalry},"+
		"{name: c, type: vehicle, points: 1, speed: 10, armour: 3, abilities: walker},"+
		"{name: d, type: infantry, points: 1, speed: 10, armour: 3, abilities: infiltrators}]", rifles)
	same(t, "Assault", [2]int{r.Cards[0].Assault, int(r.Cards[0].Reach / rules.Cm)}, [2]int{4, 15})
	same(t, "Cavalry", [3]int{int(r.Cards[1].Class), int(r.Cards[1].Speed / rules.Cm), int(r.Cards[1].Charge / rules.Cm)}, [3]int{int(rules.Vehicle), 20, 30})
	same(t, "a Walker's barriers", r.Barriers(2), 0)
	same(t, "an Infiltrator's first move", r.Allowance(3, false), 40*rules.Cm)
	r.file("A1", 10, 10).Put(3, pt(69, 10))
	r.CheckCommand(0)
	same(t, "an Infiltrator at 59 cm", r.State.Units[3].Is(rules.OutOfCommand), false)
}
