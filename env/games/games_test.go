package games_test

import (
	"encoding/json"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/sandtable/sandtable/env"
	"github.com/sandtable/sandtable/env/games"
	"github.com/sandtable/sandtable/env/kit/sheet"
)

type band struct {
	Name  string `json:"name"`
	Units int    `json:"units"`
}

// A parade is a scenario that can be loaded, though not played.
type parade struct {
	env.Scenario
	file struct {
		Rules  string             `json:"rules"`
		Turns  int                `json:"turns"`
		Armies sheet.Armies[band] `json:"armies"`
	}
}

func (p *parade) MarshalJSON() ([]byte, error) { return json.Marshal(p.file) }

func catalogue() *games.Catalogue {
	accept := func(*band) error { return nil }
	return games.New(&env.Rules{
		Name: "parade",
		Files: fstest.MapFS{
			"scenarios/default.yaml":  {Data: []byte("armies: [red, red]")},
			"scenarios/big-day.yaml":  {Data: []byte("armies: [Old Guard, red]")},
			"armies/red.yaml":         {Data: []byte("name: red")},
			"armies/old-guard.yaml":   {Data: []byte("name: guard")},
			"armies/not-an-army.text": {},
		},
		Load: func(source env.Source) (env.Scenario, error) {
			p := new(parade)
			if err := source.Decode("parade", &p.file); err != nil {
				return nil, err
			}
			return p, p.file.Armies.Open(source, "parade", accept)
		},
		LoadArmy: sheet.ArmyLoader("parade", accept),
	})
}

func inFolder(t *testing.T, files map[string]string) {
	t.Chdir(t.TempDir())
	for name, text := range files {
		if err := errors.Join(os.MkdirAll(filepath.Dir(name), 0o777), os.WriteFile(name, []byte(text), 0o666)); err != nil {
			t.Fatal(err)
		}
	}
}

func TestOpen(t *testing.T) {
	inFolder(t, map[string]string{
		"parade/mine.yaml": "rules: Parade\narmies: [lists/a.yaml, red]", "parade/lists/a.yaml": "name: near",
		"half.yaml": "name: " + strings.Repeat("x", 1<<19),
		"b":         "name: here", "typo.yaml": "\nrules: parad", "bare.yaml": "turns: 3", "empty.yaml": "\n", "lost.yaml": "rules: parade\narmies: [red, rde]",
	})
	for _, c := range []struct {
		name, armies, want string
		unknown            bool
	}{
		{"PARADE/Default", "", "parade red red", false},
		{"parade/Big Day", "", "parade/big-day guard red", false},
		{"parade/mine.yaml", "", "parade/mine.yaml near red", false},
		{"parade/mine.yaml", "OLD_GUARD, b", "parade/mine.yaml guard here", false},
		{"parde", "", `unknown game "parde"; did you mean "parade"?`, true},
		{"parade/bigdy", "", `unknown parade scenario "bigdy"; did you mean "big-day"?`, true},
		{"parade", "red,rde", `unknown parade army "rde"; did you mean "red"?`, true},
		{"pig", "red,red", "pig has no armies", true},
		{"parade", "red", "a game takes two armies", false},
		{"parade", "red,gone.yaml", "open gone.yaml:", false},
		{"parade", "half.yaml,half.yaml", "parade: a scenario may have at most 1 MiB", false},
		{"gone.YML", "", "open gone.YML:", false},
		{"typo.yaml", "", `typo.yaml:2: unknown game "parad"`, false},
		{"bare.yaml", "", `bare.yaml:1: "rules" is missing`, false},
		{"empty.yaml", "", "empty.yaml: the file is empty", false},
		{"lost.yaml", "", `lost.yaml:2: unknown parade army "rde"`, false},
	} {
		game, err := catalogue().Open(c.name, strings.FieldsFunc(c.armies, func(r rune) bool { return r == ',' }))
		var got string
		if err != nil {
			got = err.Error()
		} else {
			armies := game.Scenario.(*parade).file.Armies
			got = game.Name + " " + armies.Of(0).Name + " " + armies.Of(1).Name
		}
		if _, unknown := errors.AsType[*games.NameError](err); !strings.HasPrefix(got, c.want) || unknown != c.unknown {
			t.Errorf("%s with %q gives %s (a name error: %v), want %s", c.name, c.armies, got, unknown, c.want)
		}
	}
}

func TestGameWithoutFilesReplacesItsNamesake(t *testing.T) {
	builtIn, _ := games.New().Rules("pig")
	bare := *builtIn
	bare.Files = nil
	c := games.New(&bare)
	if game, err := c.Open("pig", nil); err != nil || game.Rules != &bare || len(c.All()) != len(games.New().All()) {
		t.Errorf("got %v, %v", game, err)
	}
	if scenarios, armies := games.Scenarios(&bare), games.Armies(&bare); !slices.Equal(scenarios, []string{"default"}) || len(armies) > 0 {
		t.Errorf("it lists %q and %q", scenarios, armies)
	}
}

func TestReadSheetTellsArmiesFromScenarios(t *testing.T) {
	for text, want := range map[string]string{
		"rules: parade\narmies: [red, red]": "scenario",
		"rules: parade\nunits: 3":           "army",
		"units: 3":                          "army",
		"rules: parade\nunit: 3":            `f:2: unknown key "unit"; did you mean "units"?`,
		"rules: parade\nturns: 1\narmys: a": `f:3: unknown key "armys"; did you mean "armies"?`,
		"rules: pig\nunits: 3":              `f:2: unknown key "units"`,
		"unit: 3":                           `f:1: "rules" is missing`,
	} {
		got := "army"
		if found, err := catalogue().ReadSheet(env.File{Name: "f", Text: []byte(text)}); err != nil {
			got = err.Error()
		} else if found.Scenario != nil {
			got = "scenario"
		}
		if !strings.HasPrefix(got, want) {
			t.Errorf("%q gives %s, want %s", text, got, want)
		}
	}
}

func TestEveryBuiltInSheetLoadsBackFromItsYAML(t *testing.T) {
	c := catalogue()
	loadsBack := func(name string, written games.Sheet, err error) {
		var read games.Sheet
		var text []byte
		if err == nil {
			text, err = written.YAML()
		}
		if err == nil {
			read, err = c.ReadSheet(env.File{Name: name, Text: text})
		}
		if err != nil || string(read.JSON) != string(written.JSON) || read.Rules != written.Rules {
			t.Errorf("%s does not load back: %v", name, err)
		}
	}
	for _, rules := range c.All() {
		for _, name := range games.Scenarios(rules) {
			game, err := c.Open(rules.Name+"/"+name, nil)
			if err != nil {
				t.Fatal(err)
			}
			written, err := games.ScenarioSheet(rules, game.Scenario)
			loadsBack(game.Name, written, err)
		}
		for _, name := range games.Armies(rules) {
			written, err := games.ArmySheet(rules, name)
			loadsBack(rules.Name+" "+name, written, err)
		}
	}
}

func TestASetUpForTheFirstReleasesStockArmiesLoads(t *testing.T) {
	paths, _ := filepath.Glob("testdata/setups-1/*.json")
	if len(paths) != 5 {
		t.Fatalf("found %v", paths)
	}
	for _, path := range paths {
		game, err := games.New().Open(path, nil)
		must(t, err)
		if warnings := game.Scenario.Info().Warnings; !game.HasSetUp() || !strings.Contains(strings.Join(warnings, ""), "first release") {
			t.Errorf("%s has no set-up, or the warnings %q", path, warnings)
		}
		sheet, err := games.ScenarioSheet(game.Rules, game.Scenario)
		must(t, err)
		_, err = games.New().Load(env.File{Name: path, Text: sheet.JSON}, nil)
		must(t, err)
	}
}
