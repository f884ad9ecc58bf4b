package evolution

import (
	"encoding/json"
	"io/fs"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/sandtable/sandtable/env/evolution/internal/rules"
	"github.com/sandtable/sandtable/env/kit/table"
	"github.com/sandtable/sandtable/env/kit/terrain"
)

func TestMistakesInAFileAreNamedWithTheirLine(t *testing.T) {
	const army = "armies:\n- regulars\n- name: mine\n  "
	const squad = "\n  units: {name: a, models: 2 x x}"
	for text, want := range map[string]string{
		"turn: 3":                       `:1: unknown key "turn"`,
		"table: [72, 26]":               ":1: a table of 72,26 leaves no room",
		"objectives: [[1, 1], [90, 1]]": ":1: objectives: the point is off",
		army + "units: {name: a, models: [3 x reguler]}":                   `"regular"`,
		army + "units: {name: a, models: [regular]}":                       ":4: an army of one model",
		army + "units: {name: a, models: [200 x regular]}":                 `:4: "a" cannot deploy`,
		army + "units: {name: a, count: 200, models: [9 x regular]}":       ":4: an army may have at most",
		army + "units: {name: a, models: [regular, carrier]}":              ":4: a unit's models are all Armoured",
		army + "mounted: yes\n  units: {name: a, models: [7 x regular]}":   ":5: a mounted army needs",
		army + "models: {x: {like: x}}" + squad:                            `:4: "like" goes round`,
		army + "models: {x: {move: 4}}" + squad:                            `:4: "target" is missing`,
		army + "models: {x: {like: regular, kill: 3}}" + squad:             ":4: Kill is 3",
		army + "models: {x: {like: regular, weapons: rifel}}" + squad:      `"rifle"`,
		army + "models: {x: {like: regular, weapons: [gun, Gun]}}" + squad: `:4: "Gun" is listed twice`,
		army + "models: {x: {like: carrier, traits: Transport}}" + squad:   ":4: the trait Transport needs a number",
		army + "weapons: {w: {range: 9, dice: 2D6}}" + squad:               ":4: each die is read on its own",
		army + "weapons: {w: {range: 9, dice: D6, traits: Slo}}" + squad:   `"Slow"`,
	} {
		if _, err := load(shipped("evolution"), text); err == nil || !strings.Contains(err.Error(), want) || !strings.HasPrefix(err.Error(), "test.yaml:") {
			t.Errorf("%s\ngives %v, want %s", text, err, want)
		}
	}
}

func TestAFileAsAPlayerTypesItLoadsLikeACleanOne(t *testing.T) {
	var written [2]string
	for i, text := range []string{
		"armies:\n- regulars\n- name: Mine\n  models: {Jäger: {like: regular, move: 6, save: 6}}\n  units: [{name: a, models: [3 x Jäger, gunner]}]\n",
		"\ufeffArmies:\r\n- regulars\r\n- Name: Mine\r\n  Models: {Jäger: {Like: Regular, Move: 6\", Save: 6+}}\r\n  UNITS: [{name: a, models: [3x ja\u0308ger, 1 GUNNER]}]\r\n",
	} {
		scenario, err := load(shipped("evolution"), text)
		if err != nil {
			t.Fatal(err)
		}
		marshalled, _ := json.Marshal(scenario)
		written[i] = string(marshalled)
	}
	equal(t, "the scenario", written[1], written[0])
}

func TestNoObjectivesAreWrittenInOneWay(t *testing.T) {
	for _, none := range []string{"[]", "0"} {
		scenario, err := load(shipped("evolution"), "armies: [regulars, regulars]\nobjectives: "+none)
		if err != nil {
			t.Fatal(err)
		}
		written, _ := json.Marshal(scenario)
		equal(t, "the key is written for "+none, strings.Contains(string(written), `"objectives"`), false)
	}
}

func TestACardsOwnHitsComeBeforeThoseThatItIsLike(t *testing.T) {
	for card, want := range map[string]int{"traits: Hits/5": 5, "hits: 4": 4, "move: 9": 3} {
		scenario, err := load(shipped("evolution"), "armies:\n- {name: a, models: {x: {like: medium tank, "+card+"}}, units: {name: a, models: 2 x x}}\n- regulars")
		if err != nil {
			t.Fatal(err)
		}
		equal(t, card, scenario.Start().(*state).Models[0].Hits, want)
	}
}

func TestTheDefaultScenariosDrawWholeBattles(t *testing.T) {
	for name, models := range map[string]int{"evolution": 25, "world-at-war": 20} {
		rules := shipped(name)
		text, _ := fs.ReadFile(rules.Files, "scenarios/default.yaml")
		scenario, err := load(rules, string(text))
		if err != nil {
			t.Fatal(err)
		}
		rng := rand.New(rand.NewPCG(1, 2))
		for range 200 {
			s := scenario.Draw(rng).Start().(*state)
			if len(s.Pieces) < 8 || min(len(s.Force(0)), len(s.Force(1))) < 5 || min(s.Living[0], s.Living[1]) < models {
				t.Fatalf("%s draws %d pieces, %d units and %v models", name, len(s.Pieces), len(s.State.Units), s.Living)
			}
		}
	}
}

// eachShipped visits some draws of every shipped scenario of a game but the wild one.
func eachShipped(t *testing.T, name string, visit func(path, description string, s *state)) {
	game, rng := shipped(name), rand.New(rand.NewPCG(1, 2))
	paths, _ := fs.Glob(game.Files, "scenarios/*.yaml")
	for _, path := range slices.DeleteFunc(paths, func(path string) bool { return path == "scenarios/wild.yaml" }) {
		text, _ := fs.ReadFile(game.Files, path)
		loaded, err := load(game, string(text))
		if err != nil {
			t.Fatal(err)
		}
		for range 60 {
			visit(path, loaded.(scenario).Description, loaded.Draw(rng).Start().(*state))
		}
	}
}

func TestTheShippedFilesUseEveryTraitAndKindOfTerrain(t *testing.T) {
	used := map[string]bool{}
	note := func(what string, holds bool) { used[what] = used[what] || holds }
	for _, name := range []string{"evolution", "world-at-war"} {
		eachShipped(t, name, func(_, _ string, s *state) {
			for _, kind := range rules.TerrainKinds {
				note(kind.Name, slices.ContainsFunc(s.Pieces, func(p terrain.Piece) bool { return p.Kind == kind }))
			}
			for _, m := range s.Models {
				note("Armoured", m.Armoured)
				note("Transport", m.Seats > 0)
				note("Hits", m.Hits > 1)
				note("Unshakeable", s.Immune(s.UnitOf(&m)))
				for _, w := range m.Weapons {
					note("Piercing", w.Piercing > 0)
					note("Ready", w.NeedsReady)
					note("Slow", w.Slow)
					note("Double Suppression", w.Double)
					for arc := range table.Right + 1 {
						note(arc.String()+" only", w.Arcs == 1<<arc)
					}
				}
			}
		})
	}
	for what, is := range used {
		equal(t, what+" is used", is, true)
	}
}

func TestE13NoSmallArmOrMachineGunKillsAShippedVehicle(t *testing.T) {
	for _, name := range []string{"evolution", "world-at-war"} {
		leastKill, mostSmall, mostKill, leastRocket := 99, 0, 0, 99
		eachShipped(t, name, func(_, _ string, s *state) {
			for _, m := range s.Models {
				if m.Armoured {
					leastKill, mostKill = min(leastKill, m.Kill), max(mostKill, m.Kill)
				}
				for _, w := range m.Weapons {
					if highest := w.ReadyDice.Sides + w.ReadyDice.Bonus; !w.Slow {
						mostSmall = max(mostSmall, highest)
					} else if strings.Contains(w.Name, "rocket") {
						leastRocket = min(leastRocket, highest)
					}
				}
			}
		})
		equal(t, name+": every rear is proof against them", leastKill-2 > mostSmall, true)
		equal(t, name+": a rocket can kill from the front", leastRocket >= mostKill && leastRocket < 99, true)
	}
}
