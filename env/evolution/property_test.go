package evolution

import (
	"fmt"
	"io/fs"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/sandtable/sandtable/data"
	"github.com/sandtable/sandtable/env"
	"github.com/sandtable/sandtable/env/evolution/internal/ai"
	"github.com/sandtable/sandtable/env/evolution/internal/rules"
	"github.com/sandtable/sandtable/env/internal/cond"
	"github.com/sandtable/sandtable/env/kit/feature"
	"github.com/sandtable/sandtable/env/kit/table"
	"github.com/sandtable/sandtable/env/kit/terrain"
)

func shipped(name string) *env.Rules {
	files, _ := fs.Sub(data.Files, name)
	if name == "world-at-war" {
		return NewWorldAtWar(files)
	}
	return New(files)
}

// load reads a scenario that may name the shipped armies.
func load(rules *env.Rules, text string) (env.Scenario, error) {
	return rules.Load(env.Source{File: env.File{Name: "test.yaml", Text: []byte(text)}, OpenArmy: func(name string) (env.File, error) {
		text, err := fs.ReadFile(rules.Files, "armies/"+name+".yaml")
		return env.File{Name: name, Text: text}, err
	}})
}

// everyScenario returns the shipped scenarios of both rule sets.
func everyScenario(t *testing.T) (all []env.Scenario) {
	for _, rules := range []*env.Rules{shipped("evolution"), shipped("world-at-war")} {
		paths, _ := fs.Glob(rules.Files, "scenarios/*.yaml")
		for _, path := range paths {
			text, _ := fs.ReadFile(rules.Files, path)
			// Random games would take all of a last stand's turns.
			scenario, err := load(rules, strings.Replace(string(text), "turns: 200", "turns: 8", 1))
			if err != nil {
				t.Fatal(path, err)
			}
			all = append(all, scenario)
		}
	}
	return all
}

// checkTable fails unless every base is on the table, off impassable terrain,
// clear of every other, and in command unless it is known not to be.
func checkTable(t *testing.T, s *state) {
	var bases []table.Circle
	var living [2]int
	for i := range s.State.Units {
		u := &s.State.Units[i]
		if living[u.Side] += u.Alive; !u.Present() {
			continue
		}
		for _, m := range s.Members(u) {
			barring := cond.If(s.TraitsAt(m.At)&rules.Road != 0, rules.Solid, rules.Impassable)
			switch {
			case !s.Table.Grow(-m.Radius).Contains(m.At):
				t.Fatalf("%v is off the table at %v", m.Ref(), m.At)
			case slices.ContainsFunc(s.Pieces, func(p terrain.Piece) bool { return p.Is(barring) && p.Shape.Nearer(m.At, m.Radius) }):
				t.Fatalf("%v is in impassable terrain at %v", m.Ref(), m.At)
			case slices.ContainsFunc(bases, m.Base().Overlaps):
				t.Fatalf("%v overlaps a base at %v", m.Ref(), m.At)
			case u.Leader >= 0 && m.OutOfCommand == 0 && !s.InCommand(u, &m, m.At, s.Members(u)[u.Leader].At):
				t.Fatalf("%v is far from its leader, but not out of command", m.Ref())
			}
			bases = append(bases, m.Base())
		}
	}
	if living != s.Living {
		t.Fatalf("%v models live, but %v are counted", living, s.Living)
	}
}

// spelledOut returns what the shorthand makes of a menu entry, model by model.
func spelledOut(s *state, a rules.Action) string {
	trial := s.Copy(nil).(*state)
	u := &trial.State.Units[a.Unit]
	if s.Phase == rules.Acting {
		trial.Activate(u, nil)
	}
	trial.Shorthand(u, a)
	var clauses []string
	for i, m := range trial.Members(u) {
		if p := trial.Plan[i]; !u.Present() || trial.TakesPart(&m) {
			clauses = append(clauses, m.Ref().String()+" to "+p.At.String()+" facing "+(table.Length(p.Facing)*table.Inch).String())
		}
	}
	head := rules.Verbs[a.Verb] + " " + rules.Ref{Unit: a.Unit}.String()
	if a.Verb == rules.DoCharge {
		head += " at " + a.Target.String()
	}
	return head + ": " + strings.Join(clauses, "; ")
}

// oddScenario returns a small, crowded scenario with cards at the edges of what a file may hold.
func oddScenario(rng *rand.Rand) string {
	oneOf := func(choices ...string) string { return choices[rng.IntN(len(choices))] }
	text := fmt.Sprintf("table: [%s, %s]\nturns: 4\nobjectives: %s\ndeployment: {depth: 10, gap: %s}\noptions: {alternating: %s, strict: %s}\n",
		oneOf("24", "40"), oneOf("20", "30"), oneOf("0", "1", "12"), oneOf("0", "2"), oneOf("on", "off"), oneOf("on", "off"))
	text += "terrain:\n"
	for _, kind := range rules.TerrainKinds {
		text += fmt.Sprintf("- {kind: %s, count: 1, size: [0.2, 0.2], max_size: [6, 4], turn: 90, round: %s}\n", kind.Name, oneOf("on", "off"))
	}
	text += "armies:\n"
	for range 2 {
		text += fmt.Sprintf("- name: odd\n  initiative: %s\n  weapons:\n", oneOf("0", "10"))
		for _, name := range []string{"v", "w"} {
			text += fmt.Sprintf("    %s: {range: %s, dice: %s, facing: %s, traits: %s}\n", name, oneOf("0.1", "9", "300"),
				oneOf("D6-1", "6xD3", "2x(D20+3)"), oneOf("[]", "rear", "[left, front]"), oneOf("[]", "Ready", "[Slow, Piercing/9]", "Double Suppression"))
		}
		text += "  models:\n"
		for _, name := range []string{"a", "b", "c"} {
			text += fmt.Sprintf("    %s: {size: %s, base: %s, move: %s, close_combat: %s, target: %s, kill: 7, save: %s, hits: %s, points: %s, weapons: %s, traits: %s}\n",
				name, oneOf("1", "2", "10"), oneOf("0.5", "1", "2.5"), oneOf("0", "0.3", "6", "60"), oneOf("none", "D6", "4xD4"), oneOf("1", "5"), oneOf("none", "2"),
				oneOf("1", "1", "20"), oneOf("1", "900"), oneOf("[]", "v", "[w, v]"), oneOf("[]", "[]", "Transport/20"))
		}
		text += "  units: [{name: x, command: on, models: [a, 4 x b, c]}, {name: y, count: 2, models: c}, {name: z, models: [2 x b, a]}]\n"
	}
	return text
}

func TestOddCardsNeverBreakAGame(t *testing.T) {
	rng := rand.New(rand.NewPCG(3, 4))
	dice, ruleSet, played := env.RandomDice(rng), NewWorldAtWar(nil), 0
	var obs env.Observation
	for range 50 {
		text := oddScenario(rng)
		scenario, err := load(ruleSet, text)
		if err != nil && strings.Contains(err.Error(), "cannot deploy") {
			continue
		} else if err != nil {
			t.Fatal(err)
		}
		played++
		for s := scenario.Draw(rng).Start().(*state); s.Phase != rules.Over; checkTable(t, s) {
			s.Observe(&obs)
			values := s.EvaluationTerms(s.MenuTerms(slices.Concat(obs.Globals, obs.Entities, obs.Menu)))
			if i := slices.IndexFunc(values, func(x float32) bool { return !(feature.Abs(x) <= 10) }); i >= 0 || s.Menu() > ai.MostEntries {
				t.Fatalf("a menu of %d, and the value %d is out of bounds, in\n%s", s.Menu(), i, text)
			}
			if action := s.Text(rng.IntN(s.Menu())); s.Play(action, dice, nil) != nil {
				t.Fatalf("%s: %v, in\n%s", action, s.Play(action, dice, nil), text)
			}
		}
	}
	if played < 30 {
		t.Errorf("only %d scenarios load", played)
	}
}

// The shorthand finds its paths with code of its own, so the checks on free
// action text are an independent judge of it: nobody moves too far or through anything.
func TestRandomGamesKeepTheTableLegal(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 2))
	dice, used := env.RandomDice(rng), map[rules.Verb]bool{}
	for _, scenario := range slices.Repeat(everyScenario(t), 4) {
		s := scenario.Draw(rng).Start().(*state)
		for s.Phase != rules.Over {
			entry := rng.IntN(s.Menu())
			// Random moves seldom meet the enemy, so half of them go towards it.
			if i := slices.IndexFunc(s.Entries, func(a ai.MenuEntry) bool { return a.Verb == rules.DoCharge || a.Purpose == ai.ToAdvance }); i >= 0 && s.Turn > 0 && rng.IntN(2) == 0 {
				entry = i
			}
			// Few menus offer to board, so the first that does is taken up.
			if i := slices.IndexFunc(s.Entries, func(a ai.MenuEntry) bool { return a.Verb == rules.DoBoard }); i >= 0 && !used[rules.DoBoard] {
				entry = i
			}
			a, text := s.Entries[entry], s.Text(entry)
			if a.Verb == rules.DoMove || a.Verb == rules.DoCharge || a.Verb == rules.DoLeave || a.Verb == rules.DoDeploy && a.Target.Number == 0 {
				text = spelledOut(s, a.Action)
			}
			if err := s.Play(text, dice, nil); err != nil {
				t.Fatalf("%s, spelled out as %s: %v", s.Text(entry), text, err)
			}
			used[a.Verb] = true
			checkTable(t, s)
		}
	}
	for v, name := range rules.Verbs {
		if !used[rules.Verb(v)] && rules.Verb(v) != rules.DoWithhold {
			t.Errorf("no game had the action %s", name)
		}
	}
}
