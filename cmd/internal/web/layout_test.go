package web

import (
	"encoding/json"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/sandtable/sandtable/env"
	"github.com/sandtable/sandtable/env/kit/scene"
)

// drawing is as much of a scene as these tests read.
type drawing struct {
	Ground, Marks []any
	Pieces        []figure
	Turn          int
}

type figure struct {
	ID                   string
	At                   [2]float64
	Facing, Width, Depth float64
}

// alike returns the indices of two pieces with the same base in different places.
func alike(pieces []figure) (i, j int) {
	for i, a := range slices.Backward(pieces) {
		if j := slices.IndexFunc(pieces, func(b figure) bool { return a.At != b.At && a.Width == b.Width && a.Depth == b.Depth }); j >= 0 {
			return i, j
		}
	}
	panic("no two pieces are alike")
}

func (s *site) openPlan(scenario file) plan {
	return ask[struct{ Plan plan }](s, "layouts", scenario).Plan
}

func TestALayoutIsItsScenario(t *testing.T) {
	s := newSite(t, seeded)
	for _, name := range []string{"evolution/town", "world-at-war", "battle/village", "acw/crossroads", "blitzkrieg/river-line"} {
		rules, _, _ := strings.Cut(name, "/")
		s.started = 0
		p := s.openPlan(file{Name: name})
		drawn := must(catalogue.Open(name, nil)).Scenario.Draw(s.Seed.Deal(0).Setup.Rand())
		want, got := parts[drawing](sceneOf(drawn.Start())), parts[drawing](ask[verdict](s, "layouts/"+rules, p).Scene)
		if len(got.Ground) == 0 || len(got.Ground) != len(want.Ground) || !reflect.DeepEqual(got.Marks, want.Marks) {
			t.Errorf("%s is laid out as\n%v, not as\n%v", name, got, want)
		}

		// Two pieces that are alike trade places, so one of them must be put aside.
		p.Steps = ask[[]env.Step](s, "layouts/"+rules+"/steps", p)
		pieces := parts[drawing](ask[verdict](s, "layouts/"+rules, p).Scene).Pieces
		i, j := alike(pieces)
		a, b := pieces[i], pieces[j]
		p.Places = []place{{a.ID, b.At, int(b.Facing)}, {b.ID, a.At, int(a.Facing)}}
		saved := ask[verdict](s, "layouts/"+rules, p)
		own := file{Name: "mine.yaml", Text: []byte(saved.YAML)}
		start := parts[drawing](sceneOf(must(catalogue.Load(env.File(own), nil)).Scenario.Start()))
		if saved.Fault != "" || start.Turn != 1 || start.Pieces[i].At != b.At || start.Pieces[j].At != a.At {
			t.Errorf("%s: %v and %v have not traded places in turn %d: %s", name, a, b, start.Turn, saved.Fault)
			continue
		}
		if again := ask[verdict](s, "layouts/"+rules, s.openPlan(own)); !reflect.DeepEqual(again.Scene, saved.Scene) {
			t.Errorf("%s is another table when it is opened again: %s", name, again.Fault)
		}
	}
}

func TestALayoutThatTheRulesRefuse(t *testing.T) {
	s := newSite(t)
	for _, c := range []struct{ rules, layout, want string }{
		{"evolution", `{"size":[72,48],"items":[{"kind":"objective","at":[80,1]}]}`, "off the table"},
		{"evolution", `{"size":[72,48],"items":[{"kind":"wood","corners":[[0,0],[9,0],[1,1],[0,9]]}]}`, "convex"},
		{"acw", `{"size":[72,48],"items":[{"kind":"objective"}]}`, "cannot be laid out"},
		{"acw", `{"size":[72,48],"items":[{"kind":"lava","at":[1,1]}]}`, "cannot be laid out"},
		{"battle", `{"size":[16,16],"items":[]}`, "starts"},
		{"blitzkrieg", `{"size":[50,50]}`, "each side is from"},
	} {
		p := s.openPlan(file{Name: c.rules})
		p.Layout = parts[scene.Layout](json.RawMessage(c.layout))
		if status, text := s.send("layouts/"+c.rules, p); status != 400 || !strings.Contains(string(text), c.want) {
			t.Errorf("%s gives %d, %.200s", c.layout, status, text)
		}
	}
	if _, text := s.send("layouts", file{Name: "pig"}); !strings.Contains(string(text), "no table to lay out") {
		t.Errorf("Pig gives %s", text)
	}
	if _, text := s.send(s.begin("battle", Person, "scripted").path+"/steps", nil); !strings.Contains(string(text), "secrets") {
		t.Errorf("an agent's set-up gives %s", text)
	}
}

// enter types a value into a field, and leaves it.
func (b *tab) enter(name, value string) {
	b.t.Helper()
	await[bool](b, `Object.assign(document.querySelector('input[name=%q]'), {value: %q}).dispatchEvent(new Event("change"))`, name, value)
}

func TestLayingOutATable(t *testing.T) {
	b := visit(launch(t), newSite(t, seeded))
	b.goTo("#/layout/evolution")
	b.press("button", "Clear the table")
	b.enter("South to north", "20")
	b.shows(".status", "leaves no room to deploy")
	b.press("button", "Undo")
	b.enter("West to east", "60")

	b.press("[data-kind=ruin]", "")
	b.click(b.spot("20, 20"))
	b.drag(b.spot("20, 20"), b.spot("24, 22"))
	b.drag(b.pixel(`[data-handle="side 1 0"]`, ""), b.spot("30, 22"))
	b.drag(b.pixel(`[data-handle="turn"]`, ""), b.spot("15, 32"))
	b.press("[data-kind=wood]", "")
	b.click(b.spot("45, 25"))
	b.press("button", "Any shape")
	b.drag(b.pixel(`[data-handle="corner 0"]`, ""), b.spot("50, 23"))
	b.press("[data-kind=objective]", "")
	b.click(b.spot("36, 18"))

	b.press("[data-tab=Armies]", "")
	b.choose("Blue army", "Militia")
	b.press("button", "Set up for me")
	b.drag(b.pixel(`[data-piece="1.1"] .base`, ""), b.spot("10, 30"))
	b.enter("From the west", "9")
	b.press(".play", "")
	b.press(".begin", "")

	record := must(readSave(b.savePath(b.gameID()))).Record
	game := must(record.Game(must(catalogue.Rules("evolution"))))
	if !record.Tabletop {
		t.Error("the game is not on a real table")
	}
	written := string(must(game.Scenario.MarshalJSON()))
	for _, want := range []string{`"table":[60,48]`, `"at":[25,22],"size":[10,6],"angle":45`, `"corners":[[50,23],`, `"objectives":[[36,18]]`} {
		if !strings.Contains(written, want) {
			t.Errorf("the scenario lacks %s: %.600s", want, written)
		}
	}
	first := parts[drawing](sceneOf(game.Scenario.Start())).Pieces[0]
	if army := game.Scenario.Info().Armies[0]; !strings.EqualFold(army, "militia") || first.At[0] > 16 || first.At[1] < 25 {
		t.Errorf("the army is %s, and its first model stands at %v", army, first.At)
	}
}

func TestSettingALayoutUpByHand(t *testing.T) {
	b := visit(launch(t), newSite(t, seeded))
	b.goTo("#/layout/acw")
	b.press("[data-tab=Armies]", "")
	b.press("button", "By hand")
	b.press(".bar [data-action]", "")
	b.shows(".log .step:nth-child(2), .news .step", "")
	b.press(".by-hand button", "Keep")
	b.shows(".pane", "The game begins with the rest of the set-up")
	await[bool](b, `JSON.parse(localStorage.getItem("layout/acw")).plan.steps.length == 2`)
}

func TestLengthsAreReadInTheirOwnUnits(t *testing.T) {
	b := visit(launch(t), newSite(t, seeded))
	width := `JSON.parse(localStorage.getItem("layout/%s")).plan.layout.size[0] === %v`
	for game, lengths := range map[string]map[string]float64{
		"evolution": {
			"183cm": 72.05, "6 ft": 72, "5' 6\"": 66, "5’3": 63, "1,5 M": 59.06, "61½": 61.5, "60 1/4 in.": 60.25,
			"4 feet 2 inches": 50, "1778mm": 70,
		},
		"blitzkrieg": {"6 ft": 182.88, "48”": 121.92, "1.5m": 150, "1 m 60 cm": 160, "140": 140},
	} {
		b.goTo("#/layout/" + game)
		last := 0.0
		for typed, want := range lengths {
			b.enter("West to east", typed)
			await[bool](b, width, game, want)
			last = want
		}
		for _, typed := range []string{"6 cubits", "1,830 mm", "6 x 4", "60 40", "1/0", "90°"} {
			b.enter("West to east", typed)
			b.shows(".notices", typed)
			await[bool](b, width, game, last)
		}
	}
}
