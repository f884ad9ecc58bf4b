package train

import (
	"bytes"
	"io/fs"
	"math/rand/v2"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"testing"
	"testing/fstest"

	"github.com/sandtable/sandtable/agents/nn"
	"github.com/sandtable/sandtable/env"
	"github.com/sandtable/sandtable/env/games"
)

// A widened game has one more global feature than the game inside it.
type widened struct{ env.Scenario }

type widenedState struct{ env.State }

func (w widened) Draw(setup *rand.Rand) env.Scenario { return widened{w.Scenario.Draw(setup)} }

func (w widened) Start() env.State { return &widenedState{w.Scenario.Start()} }

func (w *widenedState) Copy(env.State) env.State { return &widenedState{w.State.Copy(nil)} }

func (w *widenedState) Observe(obs *env.Observation) {
	w.State.Observe(obs)
	obs.Globals = append(obs.Globals, 1)
}

func TestGoesOnWithNewRulesAndFeatures(t *testing.T) {
	for _, method := range []string{PPO, Search} {
		s := settings(t, "pig", method, 16)
		s.Against = []string{Self, Past}
		before := mustRun(t.Context(), t, s)

		newer := *s.Game.Rules
		newer.Version++
		newer.Features.Globals, newer.Files = append(slices.Clone(newer.Features.Globals), "added"), nil
		s.Game.Rules, s.Game.Scenario, s.Games = &newer, widened{s.Game.Scenario}, 40
		after := mustRun(t.Context(), t, s)
		model, err := nn.Read(read(t, s.Dir, modelFile))
		if err != nil {
			t.Fatal(err)
		}
		if after.Games != 40 || after.Samples <= before.Samples || !slices.Contains(model.Features.Globals, "added") {
			t.Errorf("%s went from %+v to %+v, and reads %v", method, before, after, model.Features.Globals)
		}
	}
}

func TestGoesOnWithAShippedScenarioThatChanged(t *testing.T) {
	s := settings(t, "pig", Search, 8)
	mustRun(t.Context(), t, s)
	newer := *s.Game.Rules
	newer.Files = fstest.MapFS{"scenarios/default.yaml": {Data: []byte("rules: pig\ngoal: 40\n")}}
	var err error
	if s.Game, err = games.New(&newer).Open("pig", nil); err != nil {
		t.Fatal(err)
	}
	s.Games = 16
	if status := mustRun(t.Context(), t, s); status.Games != 16 || s.Game.Rules != &newer {
		t.Errorf("the run stopped at %d games of %+v", status.Games, s.Game.Rules)
	}
}

func TestGoesOnWithABuiltInArmyThatChanged(t *testing.T) {
	s := settings(t, "acw", PPO, 2)
	today, army := s.Game.Rules, games.Armies(s.Game.Rules)[0]
	open := func(rules *env.Rules, name string, armies ...string) {
		var err error
		if s.Game, err = games.New(rules).Open(name, armies); err != nil {
			t.Fatal(err)
		}
	}
	open(today, "acw", army, army)
	mustRun(t.Context(), t, s)
	open(today, "acw")
	wantError(t, s, "other armies")

	newer, folder := *today, t.TempDir()
	if err := os.CopyFS(folder, today.Files); err != nil {
		t.Fatal(err)
	}
	renamed := regexp.MustCompile(`(?m)^name: .*`).ReplaceAll(read(t, folder, "armies/"+army+".yaml"), []byte("name: Another"))
	if err := os.WriteFile(filepath.Join(folder, "armies", army+".yaml"), renamed, 0o666); err != nil {
		t.Fatal(err)
	}
	newer.Files, s.Games = os.DirFS(folder), 4
	open(&newer, "acw/"+games.Scenarios(today)[1], army, army)
	wantError(t, s, "another scenario")
	open(&newer, "acw", army, army)
	if status := mustRun(t.Context(), t, s); status.Games != 4 {
		t.Errorf("the run stopped at %d games", status.Games)
	}
}

func TestOnlyTheUsersOwnOpponentMustStayTheSame(t *testing.T) {
	shipped, own := settings(t, "pig", PPO, 8), settings(t, "pig", PPO, 8)
	script, err := fs.ReadFile(shipped.Game.Rules.Files, "script.json")
	if err != nil {
		t.Fatal(err)
	}
	path := filepath.Join(t.TempDir(), "script.json")
	if err := os.WriteFile(path, script, 0o666); err != nil {
		t.Fatal(err)
	}
	shipped.Against, own.Against = []string{Self, "scripted"}, []string{Self, "scripted:script=" + path}
	mustRun(t.Context(), t, shipped)
	mustRun(t.Context(), t, own)

	retuned := bytes.ReplaceAll(script, []byte("1"), []byte("2"))
	retuned = bytes.Replace(retuned, []byte(`"version": 2`), []byte(`"version": 1`), 1)
	if err := os.WriteFile(path, retuned, 0o666); err != nil {
		t.Fatal(err)
	}
	wantError(t, own, "opponent that has since changed")

	newer := *shipped.Game.Rules
	newer.Files = fstest.MapFS{"script.json": {Data: retuned}}
	shipped.Game.Rules, shipped.Games = &newer, 16
	if status := mustRun(t.Context(), t, shipped); status.Games != 16 {
		t.Errorf("the run stopped at %d games", status.Games)
	}
}
