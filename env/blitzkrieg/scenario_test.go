package blitzkrieg

import (
	"fmt"
	"io/fs"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/sandtable/sandtable/env"
	"github.com/sandtable/sandtable/env/blitzkrieg/internal/ai"
	"github.com/sandtable/sandtable/env/blitzkrieg/internal/picture"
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
		{"", own("type: infantry, speed: 10, transport: 2"), "only a vehicle or a flyer carries"},
		{"", own("type: infantry, speed: 10, weapons: {range: 30}"), "a weapon needs"},
		{"", own("type: vehicle, speed: 10, weapons: {range: 30, pulsar: 9D6}"), "pulsar: it is one roll"},
		{"", own("type: vehicle, speed: 10, weapons: {range: 30, firepower: 1, faces: left}"), "only an arc of 180"},
		{"", list(rifles, "{name: x, main: 2 fighter-bomber, carries: r}"), `only flyers with "transport"`},
		{"", list(rifles, "{name: x, main: 2 troop lifter, carries: y}"), `there is no detachment "y"`},
		{"", list(tanks, rifles, "{name: x, main: 2 troop lifter, carries: t}"), "flyers carry only infantry"},
		{"", list(rifles, lifters), "nor one of flyers and their cargo"},
		{"", list(staff, staff), "an army has only one"},
		{"", "{name: x, main: super-heavy tank, drop_pods: yes}", "only infantry and vehicles drop"},
		{"options: {snap_fire_range: 50}", rifles, "s.yaml:2: snap_fire_range: the value may be at most 20, not 50"},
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

func TestOptionsChangeTheRulesAndTheFeatures(t *testing.T) {
	with := func(options, attackers, defenders string) *rig {
		r := newRig(t, "options: {"+options+"}", attackers, defenders)
		r.Front, r.Turn, r.Cup = 6, 1, [2]int{3, 2}
		return r
	}
	r := with("snap_fire_range: 15, march_moves: 2", rifles, rifles).file("A1", 10, 10).file("D1", 40, 10)
	r.orders("A1", rules.March).in(rules.Moving, rules.Attacker).refuses("C3", "move A1 1:10,30.1")
	var obs env.Observation
	r.Observe(&obs)
	same(t, "the feature", obs.Globals[slices.Index(ai.Features.Globals, "snap_fire_range")], 0.5)
	r.do("move A1 1:30,10", 1)
	about(t, "stopped by Snap Fire", r.unit("A1", 1).At, pt(25, 10))

	r = with("firefight_range: 20, objective_range: 5", rifles, rifles).file("A1", 10, 10).file("D1", 29, 10)
	same(t, "a firefight at 19 cm", r.in(rules.Firefights, rules.Attacker).MustFight(0), true)
	same(t, "control at 6 cm", r.Controller(&rules.Objective{At: pt(4, 10)}), env.Nobody)

	r = with("command_radius: 15, overwatch_move: 0, reveal_range: 25", company, rifles).file("A1", 10, 10).conceal("", 45, 10)
	r.CheckCommand(0)
	same(t, "out of command at 18 cm", r.unit("A1", 7).Is(rules.OutOfCommand), true)
	r.in(rules.Moving, rules.Attacker).do("move A1 1:20,10;20,10")
	r.awaits(rules.Defender, rules.AskReveal)
	same(t, "on Overwatch", r.orders("A1", rules.Overwatch).Allowance(1, false), 0)

	r = with("retreat_move: 30, no_mans_land: 0, points_per_morale: 20, points_per_objective: 200, points_per_cleanse: 200",
		list(tanks, tanks), list(tanks, tanks))
	r.det("A1").Flags = rules.Broken
	same(t, "figures", fmt.Sprint(r.Allowance(0, false), r.InZone(pt(0, 5)), r.Morale, r.Sides[0].Objectives, r.Sides[1].Objectives),
		"30 true [16 16] 2 1")

	r = throughObjectives(t, "options: {starts_on: 4+}", rifles, list(rifles, rifles), 4, 3, 2)
	same(t, "who starts", [2]bool{r.IsUnplaced(1), r.IsUnplaced(2)}, [2]bool{true, false})
	same(t, "edges", newRig(t, "options: {edges: long}", rifles, rifles).menuTexts(), []string{"edge south", "edge north"})
}

func shippedScenario(t *testing.T, name string) env.Scenario {
	t.Helper()
	read := func(path string) (env.File, error) {
		text, err := fs.ReadFile(testRules.Files, path)
		return env.File{Name: path, Text: text}, err
	}
	file, _ := read("scenarios/" + name)
	scenario, err := testRules.Load(env.Source{File: file, OpenArmy: func(army string) (env.File, error) { return read("armies/" + army + ".yaml") }})
	if err != nil {
		t.Fatal(err)
	}
	return scenario
}

func TestShippedScenariosUseAllThatTheEngineHas(t *testing.T) {
	used, rng := map[string]bool{}, rand.New(rand.NewPCG(1, 2))
	for _, name := range []string{"default.yaml", "breakthrough.yaml", "river-line.yaml", "air-assault.yaml"} {
		s := shippedScenario(t, name).Draw(rng).Start().(*state)
		for _, p := range s.Pieces {
			used[p.Name] = true
		}
		for _, r := range s.Rosters {
			used["air transport"] = used["air transport"] || r.Cargo != rules.None
			used["drop pods"] = used["drop pods"] || r.MayDrop && s.Cards[r.First].Class == rules.Vehicle
		}
		for _, c := range s.Cards {
			for i, ability := range rules.AbilityNames {
				used[ability] = used[ability] || c.Has(1<<i)
			}
			for _, g := range c.Guns {
				used[rules.GunNames[g.Kind]] = true
			}
			for _, w := range c.Weapons {
				used["turned arc"] = used["turned arc"] || w.Faces != ""
			}
		}
	}
	wanted := slices.Concat(rules.AbilityNames, rules.GunNames, []string{"air transport", "drop pods", "turned arc"})
	for _, kind := range (picture.Editor{}).Kinds() {
		wanted = append(wanted, kind.Name)
	}
	same(t, "unused", slices.DeleteFunc(wanted, func(name string) bool { return used[name] }), []string{})
}
