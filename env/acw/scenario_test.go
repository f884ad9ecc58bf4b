package acw

import (
	"encoding/json"
	"strings"
	"testing"

	"github.com/sandtable/sandtable/env"
	"github.com/sandtable/sandtable/env/acw/internal/rules"
	"github.com/sandtable/sandtable/env/kit/table"
)

func loadText(text string) (env.Scenario, error) {
	return New(nil).Load(env.Source{File: env.File{Name: "s.yaml", Text: []byte(text)}})
}

func TestMistakesInFilesGetTheirLine(t *testing.T) {
	const armies = "armies:\n- {name: a, allegiance: union, units: [{type: officer}]}\n- name: b\n  allegiance: union\n  units:\n  - {type: cannon}\n  - "
	for text, want := range map[string]string{
		armies + "{type: lime, size: company}":                              `s.yaml:7: .*"line"`,
		armies + "{type: line}":                                             "s.yaml:7: .*company or regiment or brigade",
		armies + "{type: cannon, size: troop}":                              "s.yaml:7: .*has no size",
		armies + "{type: zombie, size: company}":                            "s.yaml:7: a union army cannot",
		armies + "{type: officer, de: 7+}":                                  "s.yaml:7: de: expected a roll from 2+ to 6+",
		armies + "{type: officer, me: none}":                                "s.yaml:7: me: expected",
		armies + "{type: officer, at: 2D8}":                                 "s.yaml:7: .*D6 to 10D6",
		armies + "{type: officer, count: 200}":                              "s.yaml:7: an army may have at most 200 units",
		armies + "{type: line, size: brigade, count: 40}":                   "s.yaml:7: .*no room to deploy this line brigade in seat 1",
		armies + "{type: officer}\ntable: [72, 10]":                         "s.yaml:8: table:",
		armies + "{type: officer}\ntable: [72, 20]":                         "s.yaml:8: .*no room to deploy",
		armies + "{type: officer}\nrouts_on: 7":                             "s.yaml:8: .*may not be above",
		armies + "{type: officer, at: {count: 999}}":                        "s.yaml:7: at: expected a number",
		armies + "{type: cannon, blast: 4D6}":                               "s.yaml:7: blast: .*D6 to 3D6",
		armies + "{type: line, size: regiment, skirmish: yes}":              "s.yaml:7: skirmish: only a company",
		armies + "{type: line, size: company, zouaves: yes}":                "s.yaml:7: zouaves: only Union veterans",
		armies + "{type: officer}\nobjectives: [{points: 5}]":               "s.yaml:8: an objective needs",
		armies + "{type: officer}\nterrain: [{kind: wod}]":                  `s.yaml:8: .*"wood"`,
		armies + "{type: officer}\nobjectives:\n- {at: [80, 1], points: 5}": "s.yaml:9: the objective is off the table",
	} {
		start, rest, _ := strings.Cut(want, ".*")
		if _, err := loadText(text); err == nil || !strings.HasPrefix(err.Error(), start) || !strings.Contains(err.Error(), rest) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}

func TestAnArmyNeedsAName(t *testing.T) {
	if _, err := loadText(`armies: {pool: [{name: "", allegiance: union, units: [{type: officer}]}]}`); err == nil {
		t.Error("a blank name is accepted")
	}
}

func TestTheMostObjectivesCanBeLaidOut(t *testing.T) {
	const armies = "armies: {pool: [{name: a, allegiance: union, units: [{type: officer}]}]}\n"
	twins := strings.Repeat("- {at: [9, 9], points: 5, mirrored: true}\n", rules.MostObjectives/2)
	loaded, err := loadText(armies + "objectives:\n" + twins)
	if err != nil {
		t.Fatal(err)
	}
	planner := loaded.(scenario)
	sites, _ := json.Marshal(planner.Keys(planner.Layout())["objectives"])
	if _, err := loadText(armies + "objectives: " + string(sites)); err != nil {
		t.Errorf("the layout does not load: %v", err)
	}
	if _, err := loadText(armies + "objectives:\n" + twins + "- {at: [1, 1], points: 5}"); err == nil || !strings.HasPrefix(err.Error(), "s.yaml:15: ") {
		t.Errorf("one objective too many gives %v", err)
	}
}

func TestCardsAsPlayersWriteThem(t *testing.T) {
	loaded, err := loadText("armies:\r\n  pool:\r\n  - Name: a\r\n    Allegiance: Confederate\r\n    Units:\r\n" +
		"    - {Type: LINE, Size: Regiment, Name: 1st Foot, Sp: 6\", Me: 3+, Ra: none, At: 3d6, Blast: 2, Elite: Yes, Ne: 0, Points: 99}\r\n")
	if err != nil {
		t.Fatal(err)
	}
	want := *rules.StandardCard("line", rules.Regiment)
	want.Name, want.Speed, want.Melee, want.Ranged, want.Nerve, want.Points = "1st Foot", 6*table.Inch, 3, 0, 0, 99
	want.Attacks, want.Blast, want.Elite = rules.Amount{Count: 3, Rolled: true}, rules.Amount{Count: 2}, true
	text, _ := loaded.MarshalJSON()
	again, err := loadText(string(text))
	if err != nil {
		t.Fatal(err)
	}
	for _, s := range []env.Scenario{loaded, again} {
		if got := *s.Start().(*state).State.Units[0].Card; got != want {
			t.Errorf("got  %+v\nwant %+v", got, want)
		}
	}
}

func TestTheLargestArmiesPlayToTheEnd(t *testing.T) {
	loaded, err := loadText(`
table: [200, 48]
turns: 1
armies:
- {name: a, allegiance: union, units: [{type: cannon, count: 100}, {type: line, size: company, count: 100}]}
- {name: b, allegiance: zombie, units: [{type: zombie, size: company, count: 200, points: 67}]}`)
	if err != nil {
		t.Fatal(err)
	}
	rng := env.Seed{}.Rand()
	s := loaded.Start()
	for steps := 0; s.Seat() != env.Nobody; steps++ {
		if steps >= loaded.Info().MaxSteps {
			t.Fatal("the game reaches its limit of steps")
		}
		s.Step(rng.IntN(s.Menu()), env.RandomDice(rng), nil)
	}
}
