package battle

import (
	"encoding/json"
	"strings"
	"testing"

	"github.com/sandtable/sandtable/env"
	"github.com/sandtable/sandtable/env/battle/internal/rules"
)

func TestMistakesGetTheirLine(t *testing.T) {
	for _, c := range []struct{ old, new, want string }{
		{"[c3, r18]", "[b3, r18]", "test.yaml:1: the starting square b3 must be on the map, with 2 squares"},
		{"[c3, r18]", "[c3, c3]", "test.yaml:1: the starting square c3 is given twice"},
		{"[c3, r18]", "[c3, 7]", `test.yaml:1: starts: expected a square such as c7, but found "7"`},
		{"[j10]", "[b2-d4]", "test.yaml:1: no army can deploy at the starting square c3"},
		{"[j10]", "[s19-u21]", "test.yaml:1: the obstacle reaches u21, which is off the 20 x 20 map"},
		{"[j10]", "[j10], scatter: 500", "test.yaml:1: a map may have at most 500 obstacles, not 501"},
		{"starts: [c3, r18], obstacles: [j10]", "obstacles: c1-c20", "test.yaml:1: the obstacles leave no room to draw starting squares"},
		{"name: Test", "name: Test\n    money: 40", "test.yaml:5: the army cannot take the field"},
		{"name: Test", "name: Test\n    money: 10050", "test.yaml:5: a side may have at most 200 units, but 10050 buys 201"},
		{"name: MG team", "name: RIFLE-MAN", `test.yaml:7: the name "RIFLE-MAN" is used twice`},
		{"name: Shell", "name: cannon", `test.yaml:11: the name "cannon" is used twice`},
		{"type: hovering", "type: hover", `test.yaml:12: type: unknown name "hover"; did you mean "hovering"?`},
		{"defence: 8", "defense: 8", `test.yaml:9: unknown key "defense"; did you mean "defence"?`},
		{"seats: 3, ", "", "test.yaml:9: a vehicle needs 1 seat"},
		{"speed: 4", "speed: 4, seats: 1", "test.yaml:6: only vehicles and aircraft have seats"},
		{"speed: 4, ", "", "test.yaml:6: Rifleman needs a speed"},
		{"sight: 4", "sight: 4, speed: 9", "test.yaml:13: a flyby aircraft crosses the whole map"},
	} {
		if _, err := loadText(strings.Replace(testScenario("j10"), c.old, c.new, 1)); err == nil || !strings.HasPrefix(err.Error(), c.want) {
			t.Errorf("%q gives %v, want %s", c.new, err, c.want)
		}
	}
}

func TestFilesAsPeopleWriteThem(t *testing.T) {
	typed := strings.NewReplacer("\n", "\r\n", "[c3, r18]", "[C3, R18]", "j10-k12", `"K10 : j12"`, "type: infantry", "Type: Infantry", "hp:", "HP:", "true", "yes")
	var texts [2][]byte
	for i, text := range []string{testScenario("j10-k12"), "\ufeff" + typed.Replace(testScenario("j10-k12"))} {
		c, err := loadText(text)
		if err == nil {
			texts[i], err = json.Marshal(c)
		}
		if err != nil {
			t.Fatal(err)
		}
	}
	if string(texts[0]) != string(texts[1]) {
		t.Errorf("got  %s\nwant %s", texts[1], texts[0])
	}
}

// The first release let these units deploy so far out, and its layout editor saved such steps.
func TestASetUpDeploysAtAnyDistance(t *testing.T) {
	const setUp = `setup: [buy tank, buy mg-team, done, buy rifleman, done, {action: roll, dice: [6, 1]}, first,
  {action: roll, dice: [6, 1]}, start c3, start r18, deploy tank at f6, deploy rifleman at r18, deploy mg-team in 1]
`
	load := func(setUp string) (env.Scenario, error) {
		return env.WithSetUp(New(nil)).Load(env.Source{File: env.File{Name: "test.yaml", Text: []byte(setUp + testScenario("j10"))}})
	}
	c, err := load(setUp)
	if err != nil {
		t.Fatal(err)
	}
	game{c.Start().(*state), t}.shows("1 f6 45", "3 in 1 12")
	for _, wrong := range []string{"tank at j10", "jeep at f6"} {
		if _, err := load(strings.Replace(setUp, "tank at f6", wrong, 1)); err == nil {
			t.Errorf("a set-up may deploy a %s", wrong)
		}
	}
}

func TestWalledOffStartsGetAWarning(t *testing.T) {
	for obstacles, want := range map[string]int{"j1-j20": 1, "j1-j19": 0} {
		if c, err := loadText(testScenario(obstacles)); err != nil || len(c.Info().Warnings) != want {
			t.Errorf("%s gives %v, or not %d warnings", obstacles, err, want)
		}
	}
}

func TestDrawnMapsVaryAndStayOpen(t *testing.T) {
	c, err := loadText(strings.Replace(testScenario(""), "starts: [c3, r18]", "scatter: 40", 1))
	if err != nil {
		t.Fatal(err)
	}
	seen, rng := map[rules.Board]bool{}, env.Seed{}.Rand()
	for range 50 {
		drawn := c.Draw(rng).(scenario)
		_, open := drawn.Map.Boards()
		if seen[open] = true; drawn.Map.Check() != nil || !drawn.Map.Linked(&open) || len(drawn.Map.Obstacles) < 20 {
			t.Errorf("%v is illegal, cut in two or bare", drawn.Map)
		}
	}
	if len(seen) != 50 {
		t.Errorf("50 draws give %d maps", len(seen))
	}
}

func TestTheLargestGameEnds(t *testing.T) {
	text := strings.NewReplacer("name: Test", "name: Test\n    money: 10000", "map: {", "rounds: 10\nmap: {width: 32, height: 32, ", "r18", "ad30")
	g := newGame(t, text.Replace(testScenario("p10-q22")))
	rng := env.Seed{}.Rand()
	for g.Phase == rules.Buying {
		g.Step(0, nil, nil)
	}
	var obs env.Observation
	for steps := 0; g.Phase != rules.Over; steps++ {
		if steps%100 == 0 {
			g.Observe(&obs)
		}
		g.Step(rng.IntN(g.Menu()), env.RandomDice(rng), nil)
	}
	if len(g.State.Units) < 100 || g.Round != 10 {
		t.Errorf("%d units were deployed in %d rounds", len(g.State.Units), g.Round)
	}
}
